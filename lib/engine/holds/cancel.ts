import { and, inArray, notInArray } from 'drizzle-orm';
import type { Transaction } from '@/lib/db/client';
import { runs } from '@/lib/db/schema/runs';
import { hasEnded, RUN_STATUSES } from '@/lib/statuses';
import { runEnded } from '../durable/run-ended';
import type { EngineWrites } from '../engine';

const IDS_PER_STATEMENT = 5_000;

/**
 * Cancels a run and all that it called, however deep, and resolves to the ids to abort once that is committed.
 * Each level is locked before the next is read, so no run can start a child that is missed.
 */
export async function cancelWithChildren(
  tx: Transaction,
  engine: EngineWrites,
  id: string,
): Promise<string[]> {
  const cancelled: string[] = [];
  const isOpen = notInArray(runs.status, RUN_STATUSES.filter(hasEnded));
  const waiting = [id];
  while (waiting.length > 0) {
    const ids = waiting.splice(0, IDS_PER_STATEMENT);
    const ended = await tx
      .update(runs)
      .set({ status: 'CANCELLED', endedAt: new Date() })
      .where(and(inArray(runs.id, ids), isOpen))
      .returning();
    for (const run of ended) {
      await runEnded(tx, run, engine);
      cancelled.push(run.id);
    }
    // A child that has ended may have left children of its own under way.
    const children = await tx.select({ id: runs.id }).from(runs).where(inArray(runs.parentRunId, ids));
    for (const child of children) waiting.push(child.id);
  }
  return cancelled;
}
