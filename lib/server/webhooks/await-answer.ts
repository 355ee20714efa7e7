import { hasEnded } from '@/lib/base/terms/statuses';
import { plural } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { readResult } from '@/lib/engine/run/run-result';
import { type Progress, readProgress } from '@/lib/engine/triggers/answers';
import type { ByRequest } from '@/lib/node-kit/define-trigger';
import type { Item } from '@/lib/node-kit/items';
import { emptyAnswer, type Outcome, Refusal } from '@/lib/node-kit/server/trigger';
import type { Database } from '@/lib/platform/db/client';
import type { RunSignals } from '../run-signals';
import type { StartedRun } from './start-run';

type Awaits = NonNullable<ByRequest['awaits']>;

/** Waits for what the trigger asks for. `isGone` tells that the caller has left. */
export async function awaitOutcome(
  { db, signals }: { db: Database; signals: RunSignals },
  { runId, here }: StartedRun,
  { what, seconds }: Awaits,
  isGone: () => boolean,
): Promise<Outcome> {
  const deadline = Date.now() + seconds * 1000;
  const heard = here && (await within(seconds, what === 'respond_node' ? here.answered : here.ended));
  if (heard)
    return finalOutcome(heard, what, async () => heard.result?.() ?? readResult(catalogue, db, runId));

  const outcome = await signals.readUntil(runId, {
    read: () => outcomeSoFar(db, runId, what),
    isSettled: (soFar) => soFar !== undefined || isGone(),
    deadline,
  });
  if (outcome) return outcome;
  throw new Refusal(504, `The workflow gave no answer within ${plural(seconds, 'second')}. Its run goes on.`);
}

function within<T>(seconds: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, seconds * 1000);
    void promise.then(resolve).finally(() => clearTimeout(timer));
  });
}

async function outcomeSoFar(db: Database, runId: string, what: Awaits['what']): Promise<Outcome | undefined> {
  const progress = await readProgress(db, runId);
  if (!progress) throw new Refusal(410, 'The run has been deleted.');
  const isSettled = hasEnded(progress.status) || (what === 'respond_node' && progress.answer);
  return isSettled ? finalOutcome(progress, what, () => readResult(catalogue, db, runId)) : undefined;
}

/** For a run that has ended, or whose Respond node has spoken. */
async function finalOutcome(
  { status, answer }: Progress,
  what: Awaits['what'],
  result: () => Promise<Item[]>,
): Promise<Outcome> {
  if (what === 'respond_node' && answer) return { stage: 'responded', answer };
  // A step's error can hold anything that the workflow handles, so the caller is not told it.
  if (status !== 'SUCCEEDED')
    throw new Refusal(
      500,
      `The workflow's run ${status === 'FAILED' ? 'failed' : 'was cancelled'}. Its page in Flowgrid has the details.`,
    );
  if (what === 'respond_node') return { stage: 'responded', answer: emptyAnswer(204) };
  return { stage: 'ended', result: await result() };
}
