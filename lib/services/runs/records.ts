import { eq, getTableColumns, sql } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { quote } from '@/lib/base/text';
import { type RunDetails, runDetails, runs, steps } from '@/lib/platform/db/schema/runs';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import type { AuditEntry } from '../audit/record';
import { authorName } from '../author';

export const runColumns = {
  ...runDetails,
  workflowName: sql<string>`(select w.name from workflows w where w.id = runs.workflow_id)`,
  startedByName: authorName(runs.startedBy),
  retriedAs: sql<string | null>`(select retry.id from runs retry where retry.retry_of = runs.id limit 1)`,
};

export type RunRecord = RunDetails & {
  workflowName: string;
  startedByName: string | null;
  retriedAs: string | null;
};

const { input: _stepInput, output: _stepOutput, ...stepDetails } = getTableColumns(steps);

export const stepColumns = {
  ...stepDetails,
  itemsDone: sql<number>`case when steps.status in ('SUCCEEDED', 'SKIPPED') then 0 else (
    select coalesce(sum(count), 0)::int from effects where run_id = steps.run_id and step = steps.number) end`,
};

export type StepRecord = Omit<typeof steps.$inferSelect, 'input' | 'output'> & { itemsDone: number };

export function noSuchRun(id: string): AppError {
  return new AppError('NOT_FOUND', `No run with the id ${quote(id)} in this workspace.`);
}

export async function requireRun(db: WorkspaceDb, id: string): Promise<RunRecord> {
  const [run] = await db.select(runs, runColumns, eq(runs.id, id));
  if (!run) throw noSuchRun(id);
  return run;
}

/** Holds the run until the transaction ends, so that no step of it is stored meanwhile. */
export async function lockRun(db: WorkspaceDb, id: string): Promise<RunRecord> {
  await db.select(runs, { id: runs.id }, eq(runs.id, id)).for('no key update');
  return requireRun(db, id);
}

export function aboutRun({ id, workflowId, workflowName, version }: RunRecord): Omit<AuditEntry, 'action'> {
  return {
    target: { type: 'run', id, name: workflowName },
    details: { workflowId, ...(version !== null && { version }) },
  };
}
