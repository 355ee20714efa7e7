import { plural } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { readResult } from '@/lib/engine/run/run-result';
import { type Awaits, finalOutcome, outcomeSoFar } from '@/lib/engine/triggers/outcome';
import { type Outcome, Refusal } from '@/lib/node-kit/server/trigger';
import type { Database } from '@/lib/platform/db/client';
import type { RunSignals } from '../run-signals';
import type { StartedRun } from './start-run';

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
    read: () => outcomeSoFar(catalogue, db, runId, what),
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
