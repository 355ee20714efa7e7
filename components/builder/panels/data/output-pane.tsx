import { History, Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ItemSource } from '@/components/data/item-source';
import { ItemsView } from '@/components/data/items-view';
import { StepAnswerView } from '@/components/data/step-answer';
import { formatDuration } from '@/components/ui/format-duration';
import { StatusBadge } from '@/components/ui/status-badge';
import { hasFinished } from '@/lib/base/terms/statuses';
import { catalogue } from '@/lib/catalogue/catalogue';
import type { WorkflowNode } from '@/lib/workflow/document';
import { portsOf } from '@/lib/workflow/nodes';
import { useBuilder } from '../../builder-context';
import { type TestStep, useStaleNodes } from '../../use-test-run';
import { useDetailsLayout } from '../details-layout';
import { type Folding, Pane, PaneMessage } from './pane';
import { PinTools } from './pin-tools';

interface OutputPaneProps extends Folding {
  node: WorkflowNode;
  step?: TestStep;
  /** Chooses among the steps of a node that ran several times. */
  stepPicker: ReactNode;
}

const STALE = {
  edited: 'Edited since it ran. Execute it again.',
  outdated: 'An earlier node has changed since it ran.',
};

const NOTE =
  'flex shrink-0 gap-1.5 border-b px-3 py-1.5 text-xs *:[svg]:mt-0.5 *:[svg]:size-3 *:[svg]:shrink-0';

export function OutputPane({ node, step, stepPicker, ...folding }: OutputPaneProps): ReactNode {
  const { readOnly } = useBuilder();
  const view = useDetailsLayout((layout) => layout.output);
  const staleness = useStaleNodes().get(node.id);
  const { pinned } = node;
  const finished = step && hasFinished(step) ? step : undefined;
  const source: ItemSource | undefined = pinned
    ? { pinned }
    : finished && { runId: finished.runId, step: finished.number, side: 'output' };
  const shown = pinned ? undefined : step;

  const tools = (
    <>
      {shown && (
        <span className="flex min-w-0 items-center gap-2 text-muted text-xs">
          <StatusBadge status={shown.status} />
          <span className="truncate">{shown.durationMs !== null && formatDuration(shown.durationMs)}</span>
        </span>
      )}
      {!readOnly && portsOf(catalogue, node).outputs.length > 0 && <PinTools node={node} step={finished} />}
    </>
  );

  return (
    <Pane side="output" tools={tools} {...folding}>
      {pinned && (
        <p role="status" className={`${NOTE} bg-accent-soft`}>
          <Pin aria-hidden className="text-accent" />
          {node.disabled
            ? 'Pinned, but unused while the node is off.'
            : 'Pinned for tests only. Live runs ignore it.'}
        </p>
      )}
      {shown && staleness && (
        <p role="status" className={`${NOTE} bg-warning-soft`}>
          <History aria-hidden className="text-warning" /> {STALE[staleness]}
        </p>
      )}
      {stepPicker}
      {shown?.status === 'SUCCEEDED' && catalogue.entryOf(node.type)?.responds && (
        <StepAnswerView runId={shown.runId} step={shown.number} />
      )}
      {source ? (
        <ItemsView
          source={source}
          side="output"
          view={view}
          onViewChange={(output) => useDetailsLayout.setState({ output })}
        />
      ) : (
        <NoOutput step={step} />
      )}
      {shown && shown.logs.length > 0 && (
        <section
          aria-label="Logs"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          tabIndex={0}
          className="max-h-[30%] shrink-0 overflow-y-auto border-t bg-canvas px-3 py-2 text-xs -outline-offset-2"
        >
          <h4 className="mb-1 font-medium">Logs</h4>
          <pre className="wrap-anywhere whitespace-pre-wrap font-mono text-muted">
            {shown.logs.join('\n')}
          </pre>
        </section>
      )}
    </Pane>
  );
}

function NoOutput({ step }: { step?: TestStep }): ReactNode {
  const { readOnly } = useBuilder();
  if (!step) {
    return (
      <PaneMessage title="No output yet">
        {readOnly
          ? 'It has no test run to show.'
          : 'Execute this step to see what it gives, or edit its output to make up test data.'}
      </PaneMessage>
    );
  }
  if (step.status === 'RUNNING' || step.status === 'WAITING')
    return <PaneMessage title="No output yet">It shows here when the step ends.</PaneMessage>;
  return (
    <PaneMessage title="No output">
      The step {step.status === 'FAILED' ? 'failed' : 'was cancelled'}.
    </PaneMessage>
  );
}
