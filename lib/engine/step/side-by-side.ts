import { MAX_ATTEMPTS_KEPT } from '@/lib/base/limits';
import { orAbort } from '@/lib/base/or-abort';
import { StepFailure } from '@/lib/node-kit/step-failure';
import type { StepTry } from './step-at-work';
import { Turn } from './turn';

interface Options {
  /** The seconds to leave before this item begins. */
  pauseBefore?(index: number): number;
  /** Does the work for the item of `own.turn`, which emits into `own.items`. */
  settle(own: StepTry): Promise<unknown>;
}

/**
 * Begins the items in order, as fast as the throttle lets them in, and gathers what they give in that order.
 * After a failure no other begins, and those in flight are answered and recorded.
 */
export async function sideBySide(work: StepTry, { pauseBefore, settle }: Options): Promise<void> {
  const { step, gate, effectLog, items, traffic } = work;
  const before = { logs: [...step.logs], attempts: [...step.attempts] };
  const begun: { own: StepTry; isOver: boolean }[] = [];
  const atWork = new Set<Promise<void>>();
  const errors = new Map<number, unknown>();

  function fail(index: number, error: unknown): void {
    // It was stopped only because another had failed.
    if (errors.size > 0 && isAbort(error)) return;
    errors.set(index, error);
    gate.halt();
  }

  async function begin(index: number): Promise<void> {
    const isNew = !effectLog.isSettled(index);
    const seat = isNew ? await orAbort(traffic.throttle.enter(), gate.halted) : undefined;
    const seconds = isNew ? (pauseBefore?.(index) ?? 0) : 0;
    if (seconds > 0) await work.turn.rest(seconds, work.signal);
    const turn = new Turn({ step, gate, range: { first: index, count: 1 }, item: index, seat });
    const entry = { own: { ...work, turn, items: items.branch() }, isOver: false };
    begun.push(entry);
    const working = settle(entry.own)
      .catch((error) => fail(index, error))
      .then(() => {
        atWork.delete(working);
        entry.isOver = true;
        while (begun[0]?.isOver) gather((begun.shift() as typeof entry).own);
        if (!seat) return;
        gate.saveSoon();
        traffic.throttle.leave(seat);
      });
    atWork.add(working);
    if (!isNew) await working;
  }

  function gather(own: StepTry): void {
    items.append(own.items);
    before.logs.push(...own.turn.logs);
    before.attempts.push(...own.turn.attempts);
  }

  for (let index = 0; index < items.json.length && errors.size === 0; index++)
    await begin(index).catch((error) => fail(index, error));
  await Promise.all(atWork);
  Object.assign(step, { logs: before.logs, attempts: before.attempts.slice(0, MAX_ATTEMPTS_KEPT) });
  if (errors.size > 0) throw gravestOf(errors);
}

function isAbort(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

/** An error that is no item's fault, or else that of the first item, as when they go one at a time. */
function gravestOf(errors: Map<number, unknown>): unknown {
  const inOrder = [...errors].sort(([a], [b]) => a - b).map(([, error]) => error);
  return inOrder.find((error) => !(error instanceof StepFailure)) ?? inOrder[0];
}
