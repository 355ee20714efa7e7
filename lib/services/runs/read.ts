import { count, eq, gte, isNotNull, isNull, lte, type SQL, sql } from 'drizzle-orm';
import { z } from 'zod';
import { RUN_STATUSES } from '@/lib/base/terms/statuses';
import { runs } from '@/lib/platform/db/schema/runs';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { keyset, TIME_AND_ID } from '../cursors';
import { byId, containing, shortText } from '../inputs';
import { defineRead } from '../service';
import { requireDocument, requireWorkflow } from '../workflows/records';
import { noSuchRun, type RunRecord, requireRun, runColumns } from './records';

/** An escaped backslash, which stays, or an escape that has to go. */
const ESCAPES = String.raw`(\\\\)|\\u(?:0000|d[89a-f]..)`;

/** An error may quote a NUL or half a surrogate pair, and PostgreSQL refuses to read a field of such JSON. */
const READABLE_FAILURE = sql`regexp_replace(${runs.failure}::text, ${ESCAPES}, ${'\\1'}, 'g')::json`;

export const newestRuns = keyset<RunRecord>('runs', {
  columns: [runs.startedAt, runs.id],
  shape: TIME_AND_ID,
  positionOf: ({ startedAt, id }) => [startedAt, id],
});

export const runFilters = z.object({
  workflowId: shortText.nullish(),
  status: z.enum(RUN_STATUSES).nullish(),
  since: z.date().nullish(),
  until: z.date().nullish(),
  parentRunId: shortText.nullish(),
  retried: z.boolean().nullish(),
  environment: shortText.nullish(),
  isTest: z.boolean().nullish(),
  error: shortText.nullish(),
});

export function conditionsOf(filters: z.output<typeof runFilters>): (SQL | undefined)[] {
  const { workflowId, status, since, until, parentRunId, retried, environment, isTest, error } = filters;
  return [
    workflowId == null ? undefined : eq(runs.workflowId, workflowId),
    status ? eq(runs.status, status) : undefined,
    since ? gte(runs.startedAt, since) : undefined,
    until ? lte(runs.startedAt, until) : undefined,
    parentRunId == null ? undefined : eq(runs.parentRunId, parentRunId),
    retried == null ? undefined : (retried ? isNotNull : isNull)(runColumns.retriedAs),
    environment == null ? undefined : eq(runs.environment, environment),
    isTest == null ? undefined : (isTest ? isNull : isNotNull)(runs.version),
    error ? failedWith(error) : undefined,
  ];
}

export const listRuns = defineRead({
  permission: 'run:read',
  input: runFilters.extend(newestRuns.input),
  async run({ db }, { after, limit, offset, ...filters }) {
    // Ids first, so that the names are not looked up for the rows that the offset skips.
    const onPage = db
      .select(runs, { id: runs.id }, ...conditionsOf(filters), newestRuns.beyond(after))
      .orderBy(...newestRuns.order)
      .limit(limit + 1)
      .offset(offset);
    const rows = await db
      .select(runs, runColumns, sql`${runs.id} = any(array${onPage})`)
      .orderBy(...newestRuns.order);
    // An empty list would hide a mistyped id.
    if (rows.length === 0 && filters.workflowId != null) await requireWorkflow(db, filters.workflowId);
    return newestRuns.toPage(rows, { limit, offset });
  },
});

export const countRuns = defineRead({
  permission: 'run:read',
  input: z.object({ since: z.date() }),
  run: async ({ db }, { since }) =>
    db.select(runs, { status: runs.status, count: count() }, gte(runs.startedAt, since)).groupBy(runs.status),
});

export const getRun = defineRead({
  permission: 'run:read',
  input: byId,
  run: ({ db }, { id }) => requireRun(db, id),
});

export const getRunDocument = defineRead({
  permission: 'run:read',
  alsoNeeds: 'workflow:read',
  input: byId,
  run: ({ db }, { id }) => readRunDocument(db, id),
});

export async function readRunDocument(db: WorkspaceDb, id: string): Promise<WorkflowDocument> {
  const columns = { workflowId: runs.workflowId, version: runs.version, document: runs.document };
  const [run] = await db.select(runs, columns, eq(runs.id, id));
  if (!run) throw noSuchRun(id);
  return run.document ?? requireDocument(db, await requireWorkflow(db, run.workflowId), run.version ?? 0);
}

/** Runs that failed with this text in their message, or in the name of the node. */
function failedWith(text: string): SQL {
  const pattern = containing(text);
  const asStored = containing(JSON.stringify(text).slice(1, -1));
  // Most rows are ruled out by their JSON as text, which spares parsing it. The CASE keeps that order. It also keeps the
  // planner from guessing that few rows match, and so from reading every failure where the newest would fill the page.
  return sql`${runs.status} = 'FAILED' and case when ${runs.failure}::text ilike ${asStored}
    then ${READABLE_FAILURE} ->> 'message' ilike ${pattern} or ${READABLE_FAILURE} ->> 'nodeName' ilike ${pattern} end`;
}
