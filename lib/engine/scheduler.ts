import type { Connection } from '@/lib/workflow/document';
import { MAX_STEPS_PER_RUN } from './limits';

/** The items that one step put on one output. The schedule holds such references, never items. */
export interface BatchRef {
  step: number;
  output: string;
}

/** A node that is due to run, with the batch at each of its inputs. */
export interface Task {
  nodeId: string;
  inputs: Record<string, BatchRef>;
}

/** Plain data. The same steps with the same item counts always lead to the same schedule. */
export interface Schedule {
  /** A stack: the last task runs next. */
  due: readonly Task[];
  stepsStarted: number;
}

export type Decision =
  | { kind: 'run'; task: Task; step: number; schedule: Schedule }
  | { kind: 'too-many-steps'; task: Task }
  | { kind: 'done' };

/** Connections by the node they leave, in the document's order. */
export type Routes = ReadonlyMap<string, readonly Connection[]>;

export function routesOf(connections: readonly Connection[]): Routes {
  const routes = new Map<string, Connection[]>();
  for (const connection of connections) {
    const leaving = routes.get(connection.from) ?? [];
    leaving.push(connection);
    routes.set(connection.from, leaving);
  }
  return routes;
}

export function startSchedule(triggerNodeId: string): Schedule {
  return { due: [{ nodeId: triggerNodeId, inputs: {} }], stepsStarted: 0 };
}

/** Takes the next task and numbers it. Its results come back through `deliver`. */
export function decide({ due, stepsStarted }: Schedule, maxSteps = MAX_STEPS_PER_RUN): Decision {
  const task = due.at(-1);
  if (!task) return { kind: 'done' };
  if (stepsStarted >= maxSteps) return { kind: 'too-many-steps', task };
  const schedule = { due: due.slice(0, -1), stepsStarted: stepsStarted + 1 };
  return { kind: 'run', task, step: stepsStarted, schedule };
}

/** Makes due every node that a finished step sent items to, ahead of what was due before. */
export function deliver(
  schedule: Schedule,
  routes: Routes,
  finished: { step: number; nodeId: string; counts: Readonly<Record<string, number>> },
): Schedule {
  const tasks = (routes.get(finished.nodeId) ?? [])
    .filter(({ output }) => (finished.counts[output] ?? 0) > 0)
    .map(({ to, input, output }) => ({ nodeId: to, inputs: { [input]: { step: finished.step, output } } }));
  // A task deeper in the stack than the step limit can never run, so a branching cycle need not pile them up.
  return { ...schedule, due: schedule.due.concat(tasks.reverse()).slice(-MAX_STEPS_PER_RUN - 1) };
}
