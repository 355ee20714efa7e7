import type { Transaction } from '@/lib/platform/db/client';
import type { RunDetails } from '@/lib/platform/db/schema/runs';
import type { EngineWrites } from '../engine';
import { wakeCaller } from '../triggers/answers';
import { noticeFailure } from '../triggers/failures';
import { closeApprovals } from '../waits/approvals';
import { returnToCaller } from '../waits/call-result';
import { stopAwaitedCalls } from '../waits/family';
import { announce } from './announce';
import { reportEnded } from './run-events';

/** A hook that throws keeps the run from ending, so it catches the refusals that it expects. */
type RunEndedHook = (tx: Transaction, run: RunDetails, engine: EngineWrites) => Promise<void>;

const hooks: RunEndedHook[] = [
  wakeCaller,
  noticeFailure,
  closeApprovals,
  returnToCaller,
  announce,
  reportEnded,
];

/** Called once for each run, in the transaction that ends it, after its steps are stored. */
export async function runEnded(tx: Transaction, run: RunDetails, engine: EngineWrites): Promise<void> {
  for (const hook of hooks) await hook(tx, run, engine);
  if (run.status === 'SUCCEEDED') return;
  for (const called of await stopAwaitedCalls(tx, run.id)) await runEnded(tx, called, engine);
}
