// A run and the runs that it called, however deep. Whatever locks several of them takes a caller before its calls.
import {
  and,
  desc,
  eq,
  inArray,
  isNotNull,
  isNull,
  notInArray,
  type Placeholder,
  type SQL,
  sql,
} from 'drizzle-orm';
import { MAX_OVERLAPPING_STEPS } from '@/lib/base/limits';
import { hasEnded, RUN_STATUSES, type RunStatus, UNFINISHED } from '@/lib/base/terms/statuses';
import type { Queryable, Transaction } from '@/lib/platform/db/client';
import { type RunDetails, runDetails, runs, steps } from '@/lib/platform/db/schema/runs';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { announcement } from '../durable/announce';
import { closeOpenSteps } from '../durable/step-store';

const IDS_PER_STATEMENT = 5_000;

export const isOpen = notInArray(runs.status, RUN_STATUSES.filter(hasEnded));
export const isAwaited = isNotNull(runs.awaitedByStep);

/** Gives the ids level by level. The reader locks each before the next is read, so no new child is missed. */
export async function* familyOf(db: Queryable, id: string, only?: SQL): AsyncGenerator<string[]> {
  const waiting = [id];
  while (waiting.length > 0) {
    const ids = waiting.splice(0, IDS_PER_STATEMENT);
    yield ids;
    // A child that has ended may have left children of its own under way.
    const children = await db
      .select({ id: runs.id })
      .from(runs)
      .where(and(inArray(runs.parentRunId, ids), only));
    for (const child of children) waiting.push(child.id);
  }
}

/** Defines `callers`, in a recursive query: the run, the one that called it, and so on. */
export function callersOf(id: string | Placeholder): SQL {
  return sql`callers as (
    select id, parent_run_id, workflow_id from runs where id = ${id}
    union all
    select runs.id, runs.parent_run_id, runs.workflow_id from callers join runs on runs.id = callers.parent_run_id)`;
}

/** The run that the family began with, which may be this one. */
export async function firstOfFamily(db: Queryable, id: string): Promise<string> {
  const { rows } = await db.execute<{ id: string }>(
    sql`with recursive ${callersOf(id)} select id from callers where parent_run_id is null`,
  );
  return rows[0]?.id ?? id;
}

/**
 * How many are under way, of a run and those that it called, however deep. It climbs from the workspace's open
 * runs, which are few beside those that a large family has finished.
 */
export async function countOpenUnder(db: Queryable, workspaceId: string, id: string): Promise<number> {
  const { rows } = await db.execute<{ open: number }>(sql`
    with recursive climb (id, open) as (
      select parent_run_id, count(*) from runs
      where workspace_id = ${workspaceId} and ${inArray(runs.status, UNFINISHED)} and parent_run_id is not null
        and exists (select from runs child where child.parent_run_id = ${id})
      group by parent_run_id
      union all
      select runs.parent_run_id, open from climb join runs using (id))
    select (coalesce(sum(open), 0) + (select count(*) from runs where id = ${id} and ${isOpen}))::int as open
    from climb where id = ${id}`);
  return rows[0]?.open ?? 0;
}

/** Resolves to the runs that it changed. */
export async function setFamilyStatus(
  tx: Transaction,
  id: string,
  { from, to, only }: { from: SQL; to: RunStatus; only?: SQL },
): Promise<Pick<RunDetails, 'id' | 'workspaceId' | 'job' | 'asleep'>[]> {
  const changed = [];
  const { workspaceId, job, asleep } = runs;
  for await (const ids of familyOf(tx, id, only)) {
    const level = await tx
      .update(runs)
      .set({ status: to })
      .where(and(inArray(runs.id, ids), from))
      .returning({ id: runs.id, workspaceId, job, asleep, ...announcement() });
    changed.push(...level);
  }
  return changed;
}

/** Whether a request may be on its way out, or has yet to be answered. */
export async function isFamilySending(db: Queryable, id: string): Promise<boolean> {
  for await (const ids of familyOf(db, id)) {
    const [sending] = await db
      .select({ number: steps.number })
      .from(steps)
      .innerJoin(runs, eq(runs.id, steps.runId))
      .where(
        and(
          inArray(runs.id, ids),
          isOpen,
          eq(runs.asleep, false),
          isNull(steps.endedAt),
          isNotNull(steps.inFlight),
        ),
      )
      .limit(1);
    if (sending) return true;
  }
  return false;
}

/**
 * Stops the runs that an unsuccessful run was waiting for, and resolves to those that are cancelled at once.
 * One that is at work is paused, so that its writes in flight are recorded, and then meets `cancelIfOrphaned`.
 */
export async function stopAwaitedCalls(tx: Transaction, callerId: string): Promise<RunDetails[]> {
  const called = await tx
    .select({ id: runs.id, asleep: runs.asleep })
    .from(runs)
    .where(and(eq(runs.parentRunId, callerId), isAwaited, isOpen))
    .for('no key update');
  const cancelled: RunDetails[] = [];
  for (const { id, asleep } of called) {
    if (asleep) cancelled.push(...(await cancel(tx, id)));
    else await setFamilyStatus(tx, id, { from: isOpen, to: 'PAUSED', only: isAwaited });
  }
  return cancelled;
}

/** For a paused run that has come to rest. Resolves to its row, if nobody waits for it any more. */
export async function cancelIfOrphaned(tx: Transaction, id: string): Promise<RunDetails | undefined> {
  const callerHasEnded = sql`exists (
    select from runs caller where caller.id = runs.parent_run_id and caller.ended_at is not null)`;
  return (await cancel(tx, id, and(isAwaited, callerHasEnded)))[0];
}

async function cancel(tx: Transaction, id: string, when?: SQL): Promise<RunDetails[]> {
  const ended = await tx
    .update(runs)
    .set({ status: 'CANCELLED', endedAt: new Date() })
    .where(and(eq(runs.id, id), when))
    .returning(runDetails);
  if (ended.length > 0) await closeOpenSteps(tx, id, 'CANCELLED');
  return ended;
}

/** Whether a run that this one waits for has been looking for a place for over `ms`. */
export async function awaitsQueuedCall(db: Queryable, runId: string, ms: number): Promise<boolean> {
  const newest = db
    .select({ status: runs.status, startedAt: runs.startedAt })
    .from(runs)
    .where(and(eq(runs.parentRunId, runId), isAwaited))
    .orderBy(desc(runs.startedAt))
    .limit(MAX_OVERLAPPING_STEPS);
  return (await newest).some(
    ({ status, startedAt }) => status === 'QUEUED' && Date.now() - startedAt.getTime() > ms,
  );
}

/** The newest of the runs that this step has waited for. */
export async function lastCalledBy(
  db: WorkspaceDb,
  runId: string,
  step: number,
): Promise<string | undefined> {
  const [called] = await db
    .select(runs, { id: runs.id }, eq(runs.parentRunId, runId), eq(runs.awaitedByStep, step))
    .orderBy(desc(runs.startedAt), desc(runs.endedAt))
    .limit(1);
  return called?.id;
}
