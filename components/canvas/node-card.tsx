import type { NodeProps } from '@xyflow/react';
import clsx from 'clsx';
import {
  Ban,
  Check,
  Clock,
  LoaderCircle,
  type LucideIcon,
  SkipForward,
  TriangleAlert,
  X,
} from 'lucide-react';
import { memo, type ReactNode, use } from 'react';
import { NodeIcon } from '@/components/nodes/node-icon';
import { statusLabel } from '@/components/ui/status-badge';
import type { StepStatus } from '@/lib/statuses';
import { plural } from '@/lib/text';
import { listsOutputs } from '@/lib/workflow/layout';
import { SAFE } from '@/webmcp/gate/control-policy';
import type { Card, CardNode } from './elements';
import { GraphActionsContext } from './graph-actions';
import { InputPort, OutputPort } from './ports';

const RUN_MARKS: Record<StepStatus, { Icon: LucideIcon; tone: string }> = {
  RUNNING: { Icon: LoaderCircle, tone: 'bg-info *:motion-safe:animate-spin' },
  WAITING: { Icon: Clock, tone: 'bg-warning' },
  SUCCEEDED: { Icon: Check, tone: 'bg-success' },
  FAILED: { Icon: X, tone: 'bg-danger' },
  CANCELLED: { Icon: Ban, tone: 'bg-faint' },
  SKIPPED: { Icon: SkipForward, tone: 'bg-faint' },
};

/** A drag changes a node's props at every step, but not its `data`. */
export function NodeCard({ data, isConnectable }: NodeProps<CardNode>): ReactNode {
  return <CardWithPorts card={data} isConnectable={isConnectable} />;
}

const CardWithPorts = memo(function CardWithPorts({
  card,
  isConnectable,
}: {
  card: Card;
  isConnectable: boolean;
}) {
  const { onNodeFocus } = use(GraphActionsContext);
  const { id, name, inputs, outputs, selected } = card;
  return (
    <>
      {onNodeFocus ? (
        // The click bubbles to React Flow, which selects the node.
        <button
          type="button"
          {...SAFE}
          aria-label={`Node ${name}`}
          aria-description={describeState(card)}
          aria-pressed={selected}
          data-card={id}
          className={clsx(frameOf(card), 'cursor-[inherit] outline-offset-4')}
          onFocus={(event) => event.target.matches(':focus-visible') && onNodeFocus(id)}
        >
          <CardFace card={card} />
        </button>
      ) : (
        <div className={frameOf(card)}>
          <CardFace card={card} />
        </div>
      )}
      {inputs.map((input, index) => (
        <InputPort key={input} card={card} name={input} index={index} isConnectable={isConnectable} />
      ))}
      {outputs.map((output, index) => (
        <OutputPort key={output} card={card} name={output} index={index} isConnectable={isConnectable} />
      ))}
    </>
  );
});

function CardFace({
  card: { name, type, subtitle, disabled, problemCount, runStatus },
}: {
  card: Card;
}): ReactNode {
  const mark = runStatus && RUN_MARKS[runStatus];
  return (
    <>
      <span
        className={clsx(
          'near-only grid size-9 shrink-0 place-items-center rounded-lg',
          disabled ? 'bg-subtle text-faint' : 'bg-accent-soft text-accent',
        )}
      >
        <NodeIcon type={type} className="size-4.5" />
      </span>
      <span className="min-w-0 flex-1">
        <span
          className={clsx(
            'card-name block truncate font-medium',
            disabled ? 'text-muted line-through' : 'text-ink',
          )}
        >
          {name}
        </span>
        <span className="near-only block truncate text-muted text-xs">
          {disabled ? 'Turned off' : subtitle}
        </span>
      </span>
      {problemCount ? (
        <span className="flex h-5 shrink-0 items-center gap-1 rounded-md bg-warning-soft px-1.5 font-medium text-warning text-xs">
          <TriangleAlert aria-hidden size={12} />
          {problemCount}
        </span>
      ) : null}
      {runStatus && mark && (
        <span
          title={statusLabel(runStatus)}
          className={clsx(
            'absolute -top-2 right-3 grid size-4.5 place-items-center rounded-full text-surface ring-2 ring-canvas',
            mark.tone,
          )}
        >
          <mark.Icon aria-hidden size={11} className="stroke-3!" />
        </span>
      )}
    </>
  );
}

function frameOf(card: Card): string {
  const { selected, highlighted, disabled, runStatus } = card;
  const restingBorder = runStatus === 'FAILED' ? 'border-danger' : 'border-line-strong hover:border-faint';
  return clsx(
    'flex size-full gap-2.5 rounded-xl border px-3 text-left',
    listsOutputs(card) ? 'items-start pt-3.25' : 'items-center',
    disabled ? 'border-dashed bg-canvas' : 'bg-surface shadow-xs',
    selected || highlighted ? 'border-accent' : restingBorder,
    highlighted ? 'ring-6 ring-accent/30' : selected && 'ring-3 ring-accent/20',
  );
}

function describeState({ subtitle, disabled, problemCount, runStatus }: Card): string {
  return [
    disabled ? 'Turned off' : subtitle,
    problemCount && plural(problemCount, 'problem'),
    runStatus && statusLabel(runStatus),
  ]
    .filter(Boolean)
    .join(', ');
}
