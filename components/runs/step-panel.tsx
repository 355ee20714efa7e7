import { CircleCheck, Hourglass, Repeat2, SquareTerminal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { StepSource } from '@/components/data/item-source';
import { ItemsView, type ItemsViewKind, type ItemsViewProps } from '@/components/data/items-view';
import { StepAnswerView } from '@/components/data/step-answer';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { formatDuration } from '@/components/ui/format-duration';
import { Stepper } from '@/components/ui/pager';
import { StatusBadge } from '@/components/ui/status-badge';
import { Tabs } from '@/components/ui/tabs';
import { plural } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { nameItems } from '@/lib/features/inspector/run-control';
import type { ItemPlace } from './item-trace';
import type { Step } from './timeline-rows';

type StepDataProps = StepSource & Pick<ItemsViewProps, 'item' | 'onTrace'>;

type Tab = 'input' | 'output' | 'logs' | 'attempts';

const sum = (ports: Step['inputCounts']) => ports.reduce((total, { count }) => total + count, 0);

function tab(value: Tab, title: string, count: number): { value: Tab; label: ReactNode } {
  return {
    value,
    label: (
      <>
        <span className="whitespace-nowrap">{title}</span>{' '}
        <Badge className="tabular-nums @max-md:sr-only">{count.toLocaleString('en')}</Badge>
      </>
    ),
  };
}

interface StepPanelProps {
  runId: string;
  step: Step;
  /** All the steps of its node. */
  turns: readonly Step[];
  onSelect(step: number): void;
  onTrace(item: ItemPlace): void;
}

export function StepPanel({ runId, step, turns, onSelect, onTrace }: StepPanelProps): ReactNode {
  const [chosen, setChosen] = useState<Tab | null>(null);
  // A step that failed has no output; what it was given is the clue. An approver decides on it too.
  const isAsking = catalogue.entryOf(step.nodeType)?.waitsFor === 'approval' && step.status === 'WAITING';
  const usual = step.status === 'FAILED' || isAsking ? 'input' : 'output';
  const tabs = [
    tab('input', 'Input', sum(step.inputCounts)),
    tab('output', 'Output', sum(step.outputCounts)),
    tab('logs', 'Logs', step.logs.length),
    ...(step.failedAttempts.length > 0 ? [tab('attempts', 'Failed tries', step.failedAttempts.length)] : []),
  ];
  const shown = tabs.find(({ value }) => value === chosen)?.value ?? usual;
  const aside = (
    <>
      {turns.length > 1 ? (
        <Stepper
          noun="step of this node"
          index={turns.indexOf(step)}
          count={turns.length}
          onChange={(index) => onSelect((turns[index] ?? step).number)}
        />
      ) : (
        catalogue.entryOf(step.nodeType)?.title
      )}
      {step.reused && <Badge>Reused</Badge>}
      {step.pinned && <Badge>Pinned</Badge>}
      <StatusBadge status={step.status} />
    </>
  );
  return (
    <Card title={step.nodeName} aside={aside}>
      {step.error && <p className="wrap-anywhere border-b px-4 py-2.5 text-danger">{step.error.message}</p>}
      <StepNotices step={step} itemCount={sum(step.inputCounts)} />
      <Tabs
        label="Step data"
        tabs={tabs}
        value={shown}
        onValueChange={setChosen}
        panelClassName="flex max-h-[60vh] flex-col"
      >
        <TabContent runId={runId} step={step} shown={shown} onTrace={onTrace} />
      </Tabs>
    </Card>
  );
}

function TabContent({
  runId,
  step,
  shown,
  onTrace,
}: Pick<StepPanelProps, 'runId' | 'step' | 'onTrace'> & { shown: Tab }): ReactNode {
  if (shown === 'attempts') {
    return (
      <ol className="divide-y overflow-auto">
        {step.failedAttempts.map(({ message, at }, index) => (
          <li key={index} className="flex gap-4 px-4 py-2.5">
            <span className="w-16 shrink-0 text-muted text-xs tabular-nums leading-5">
              +{formatDuration(Date.parse(at) - Date.parse(step.startedAt))}
            </span>
            <span className="wrap-anywhere">{message}</span>
          </li>
        ))}
      </ol>
    );
  }
  if (shown === 'logs') {
    return step.logs.length > 0 ? (
      <pre className="wrap-anywhere overflow-auto whitespace-pre-wrap p-4 font-mono text-xs leading-5">
        {step.logs.join('\n')}
      </pre>
    ) : (
      <EmptyState
        icon={SquareTerminal}
        title="No logs"
        description="What a Code node writes with console.log shows here."
      />
    );
  }
  if (shown === 'output' && (step.status === 'RUNNING' || step.status === 'WAITING')) {
    return (
      <EmptyState icon={Hourglass} title="No output yet" description="It shows here when the step ends." />
    );
  }
  const hasAnswered =
    shown === 'output' && step.status === 'SUCCEEDED' && catalogue.entryOf(step.nodeType)?.responds;
  return (
    <>
      {hasAnswered && <StepAnswerView runId={runId} step={step.number} />}
      <StepData
        runId={runId}
        step={step.number}
        side={shown}
        item={shown === 'input' ? itemAtFault(step) : undefined}
        onTrace={({ port, index }) => onTrace({ step: step.number, side: shown, port, index })}
      />
    </>
  );
}

/** An error counts items across all of the step's inputs. */
function itemAtFault({ error, inputCounts }: Step): { port: string; index: number } | undefined {
  let index = error?.itemIndex ?? Infinity;
  for (const { port, count } of inputCounts) {
    if (index < count) return { port, index };
    index -= count;
  }
  return undefined;
}

/** Loads once, so mount it for a step's output only when the step has ended. */
function StepData({ runId, step, side, ...props }: StepDataProps): ReactNode {
  const [view, setView] = useState<ItemsViewKind>('table');
  return (
    <ItemsView source={{ runId, step, side }} side={side} view={view} onViewChange={setView} {...props} />
  );
}

const ROW = 'flex gap-2 border-b px-4 py-2.5 [&_svg]:mt-0.5 [&_svg]:size-4 [&_svg]:shrink-0';

/** What a step's effects came to, where that is not simply "once each". */
function StepNotices({ step, itemCount }: { step: Step; itemCount: number }): ReactNode {
  const isAtWork = step.status === 'RUNNING' || step.status === 'WAITING';
  return (
    <>
      {step.itemsDone > 0 && (
        <p className={`${ROW} text-muted tabular-nums`}>
          <CircleCheck aria-hidden className="text-success" />
          {step.itemsDone.toLocaleString('en')} of {plural(itemCount, 'item')} done
          {isAtWork ? ' so far.' : step.status === 'FAILED' ? '. A retry goes on with the rest.' : '.'}
        </p>
      )}
      {step.repeats.length > 0 && (
        <p className={`${ROW} bg-warning-soft`}>
          <Repeat2 aria-hidden className="text-warning" />
          The service may have got {nameItems(step.repeats)} twice: a request was cut short or its answer was
          of no use, and it was sent again.
        </p>
      )}
    </>
  );
}
