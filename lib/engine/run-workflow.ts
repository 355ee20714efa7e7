import { setImmediate } from 'node:timers/promises';
import { plural } from '@/lib/text';
import { countItems, type PortItems, type RunFailure } from './data';
import { History } from './history';
import { MAX_STEPS_PER_RUN } from './limits';
import type { RunRequest } from './run-driver';
import { runStep } from './run-step';
import { decide, deliver, routesOf, startSchedule } from './scheduler';
import { sizeOf } from './step-output';

const TOO_MANY_STEPS = `A run has at most ${plural(MAX_STEPS_PER_RUN, 'step')}. Check that every loop has a way out.`;

/** Runs a workflow to its end, in memory. Resolves to why it failed, or to null. */
export async function runWorkflow(run: RunRequest): Promise<RunFailure | null> {
  const nodes = new Map(run.document.nodes.map((node) => [node.id, node]));
  const routes = routesOf(run.document.connections);
  const history = new History();
  let runBytes = 0;

  for (let next = decide(startSchedule(run.triggerNodeId)); next.kind !== 'done'; ) {
    const node = nodes.get(next.task.nodeId);
    if (!node) return { nodeId: null, nodeName: null, message: 'The trigger is not in this workflow.' };
    const culprit = { nodeId: node.id, nodeName: node.name };
    if (next.kind === 'too-many-steps') return { ...culprit, message: TOO_MANY_STEPS };

    const { task, step: number, schedule } = next;
    const past = run.past?.[number];
    let output: PortItems;
    if (past?.status === 'SUCCEEDED' || past?.status === 'SKIPPED') {
      output = past.output;
      for (const item of Object.values(output).flat()) runBytes += sizeOf(item);
    } else {
      // Steps that never wait for anything would otherwise keep requests and aborts from being heard.
      await setImmediate();
      run.signal.throwIfAborted();
      const { step, bytes } = await runStep(run, { node, task, number, history, runBytes });
      if (step.error) return { ...culprit, message: step.error.message };
      output = step.output;
      runBytes += bytes;
    }
    history.add({ number, nodeName: node.name, output });
    next = decide(deliver(schedule, routes, { step: number, nodeId: node.id, counts: countItems(output) }));
  }
  return null;
}
