import { and, eq, inArray, isNull, type SQL } from 'drizzle-orm';
import type { Transaction } from '@/lib/platform/db/client';
import { runDetails, runs } from '@/lib/platform/db/schema/runs';
import type { EngineWrites } from '../engine';
import { familyOf, isOpen } from '../waits/family';
import { announcement } from './announce';
import { runEnded } from './run-ended';
import { reportEnded } from './run-events';

/** Nobody waits for such a run, and it has no steps. So any number of them can be ended in one statement. */
export const isUnstartedCall = and(
  eq(runs.status, 'QUEUED'),
  eq(runs.trigger, 'WORKFLOW'),
  isNull(runs.awaitedByStep),
  isNull(runs.retryOf),
);

/** Cancels a run and all that it called, however deep, and resolves to the ids to abort once that is committed. */
export async function cancelWithChildren(
  tx: Transaction,
  engine: EngineWrites,
  id: string,
): Promise<string[]> {
  const cancelled: string[] = [];
  for await (const ids of familyOf(tx, id)) {
    await cancelUnstartedCalls(tx, inArray(runs.id, ids));
    const ended = await tx
      .update(runs)
      .set({ status: 'CANCELLED', endedAt: new Date() })
      .where(and(inArray(runs.id, ids), isOpen))
      .returning(runDetails);
    for (const run of ended) {
      await runEnded(tx, run, engine);
      cancelled.push(run.id);
    }
  }
  return cancelled;
}

export async function cancelUnstartedCalls(tx: Transaction, ...which: SQL[]): Promise<void> {
  const { id, workspaceId, workflowId, status, trigger, startedAt, endedAt } = runs;
  const ended = await tx
    .update(runs)
    .set({ status: 'CANCELLED', endedAt: new Date() })
    .where(and(isUnstartedCall, ...which))
    .returning({ id, workspaceId, workflowId, status, trigger, startedAt, endedAt, ...announcement() });
  for (const run of ended) await reportEnded(tx, run);
}
