import { eq, getTableColumns, sql } from 'drizzle-orm';
import { runs, steps } from '@/lib/db/schema/runs';
import type { WorkspaceDb } from '@/lib/db/workspace-db';
import { AppError } from '@/lib/errors';
import { quote } from '@/lib/text';
import { authorName } from '../author';

const { document: _document, input: _input, ...runDetails } = getTableColumns(runs);

/** Without the data, which is large and read on demand. */
export const runColumns = {
  ...runDetails,
  workflowName: sql<string>`(select w.name from workflows w where w.id = runs.workflow_id)`,
  startedByName: authorName(runs.startedBy),
};

export type RunRecord = Omit<typeof runs.$inferSelect, 'document' | 'input'> & {
  workflowName: string;
  startedByName: string | null;
};

const { input: _stepInput, output: _stepOutput, ...stepDetails } = getTableColumns(steps);

export const stepColumns = stepDetails;

export type StepRecord = Omit<typeof steps.$inferSelect, 'input' | 'output'>;

export function noSuchRun(id: string): AppError {
  return new AppError('NOT_FOUND', `No run with the id ${quote(id)} in this workspace.`);
}

export async function requireRun(db: WorkspaceDb, id: string): Promise<RunRecord> {
  const [run] = await db.select(runs, runColumns, eq(runs.id, id));
  if (!run) throw noSuchRun(id);
  return run;
}
