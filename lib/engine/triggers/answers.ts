// How a run's answer reaches the process that holds its webhook's request.
import { and, eq, isNull, sql } from 'drizzle-orm';
import type { RunStatus, RunTrigger } from '@/lib/base/terms/statuses';
import type { Answer } from '@/lib/node-kit/answer';
import type { Queryable } from '@/lib/platform/db/client';
import { runs } from '@/lib/platform/db/schema/runs';
import { webhookCalls } from '@/lib/platform/db/schema/triggers';

/** Carries the id of a run that has answered or ended. */
export const ANSWERS_CHANNEL = 'flowgrid_answers';

/** The first answer stays. A run that no request waits for has nowhere to keep one. */
export async function storeAnswer(db: Queryable, runId: string, answer: Answer): Promise<void> {
  await db
    .update(webhookCalls)
    .set({ answer })
    .where(and(eq(webhookCalls.runId, runId), isNull(webhookCalls.answer)))
    .returning({ notified: sql`pg_notify(${ANSWERS_CHANNEL}, ${runId})` });
}

export async function wakeCaller(db: Queryable, run: { id: string; trigger: RunTrigger }): Promise<void> {
  if (run.trigger !== 'WEBHOOK') return;
  await db
    .select({ notified: sql`pg_notify(${ANSWERS_CHANNEL}, ${run.id})` })
    .from(webhookCalls)
    .where(eq(webhookCalls.runId, run.id));
}

export interface Progress {
  status: RunStatus;
  answer: Answer | null;
}

export async function readProgress(db: Queryable, runId: string): Promise<Progress | undefined> {
  const [progress] = await db
    .select({ status: runs.status, answer: webhookCalls.answer })
    .from(webhookCalls)
    .innerJoin(runs, eq(runs.id, webhookCalls.runId))
    .where(eq(webhookCalls.runId, runId));
  return progress;
}
