import clsx from 'clsx';
import type { ReactNode } from 'react';
import { NodeIcon } from '@/components/nodes/node-icon';
import { formatDuration } from '@/components/ui/format-duration';
import { StatusIcon, statusColor, statusLabel } from '@/components/ui/status-badge';
import type { StepRow } from '@/graphql/operations/run-pages';
import type { ResultOf } from '@/graphql/tada';
import { SAFE } from '@/webmcp/gate/control-policy';

export type Step = ResultOf<typeof StepRow>;

interface StepTimelineProps {
  steps: readonly Step[];
  selected: Step;
  /** Where the steps that are still going have got to. */
  now: number;
  onSelect(step: Step): void;
}

export function StepTimeline({ steps, selected, now, onSelect }: StepTimelineProps): ReactNode {
  const spans = steps.map((step) => {
    const start = Date.parse(step.startedAt);
    return { step, start, length: step.durationMs ?? Math.max(0, now - start) };
  });
  const first = spans.reduce((earliest, { start }) => Math.min(earliest, start), Infinity);
  const whole = spans.reduce((longest, { start, length }) => Math.max(longest, start + length - first), 1);

  return (
    <ol className="flex max-h-[60vh] flex-col gap-px overflow-y-auto p-1.5">
      {spans.map(({ step, start, length }) => (
        <li key={step.number}>
          <button
            type="button"
            {...SAFE}
            aria-label={`Step ${step.number + 1}: ${step.nodeName}, ${statusLabel(step.status)}`}
            aria-current={step.number === selected.number ? 'step' : undefined}
            onClick={() => onSelect(step)}
            className="flex h-9 w-full cursor-pointer items-center gap-2 rounded-md px-2.5 text-left -outline-offset-2 hover:bg-subtle/50 aria-[current]:bg-subtle"
          >
            <StatusIcon status={step.status} />
            <NodeIcon type={step.nodeType} className="size-3.5 text-faint" />
            <span className="min-w-0 flex-1 truncate font-medium">{step.nodeName}</span>
            <span className="flex h-1.5 w-1/5 shrink-0 rounded-full bg-line-strong/60">
              <span style={{ width: `${((start - first) / whole) * 100}%` }} />
              <span
                className={clsx('min-w-1.5 shrink-0 rounded-full bg-current', statusColor(step.status))}
                style={{ width: `${(length / whole) * 100}%` }}
              />
            </span>
            <span className="w-13 shrink-0 whitespace-nowrap text-right text-muted text-xs tabular-nums">
              {formatDuration(length)}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}
