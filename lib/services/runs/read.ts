import { count, eq, gte, isNotNull, isNull, lte } from 'drizzle-orm';
import { z } from 'zod';
import { runs, steps } from '@/lib/db/schema/runs';
import { RUN_STATUSES } from '@/lib/statuses';
import { keyset, TIME_AND_ID } from '../cursors';
import { byId, shortText } from '../inputs';
import { defineRead } from '../service';
import { requireDocument, requireWorkflow } from '../workflows/records';
import { noSuchRun, type RunRecord, requireRun, runColumns, type StepRecord, stepColumns } from './records';

const newestRuns = keyset<RunRecord>('runs', {
  columns: [runs.startedAt, runs.id],
  shape: TIME_AND_ID,
  positionOf: ({ startedAt, id }) => [startedAt, id],
});

export const listRuns = defineRead({
  permission: 'run:read',
  input: z.object({
    workflowId: shortText.nullish(),
    status: z.enum(RUN_STATUSES).nullish(),
    since: z.date().nullish(),
    until: z.date().nullish(),
    parentRunId: shortText.nullish(),
    retried: z.boolean().nullish(),
    ...newestRuns.input,
  }),
  async run({ db }, { workflowId, status, since, until, parentRunId, retried, after, ...page }) {
    const rows = await db
      .select(
        runs,
        runColumns,
        workflowId == null ? undefined : eq(runs.workflowId, workflowId),
        status ? eq(runs.status, status) : undefined,
        since ? gte(runs.startedAt, since) : undefined,
        until ? lte(runs.startedAt, until) : undefined,
        parentRunId == null ? undefined : eq(runs.parentRunId, parentRunId),
        retried == null ? undefined : (retried ? isNotNull : isNull)(runColumns.retriedAs),
        newestRuns.beyond(after),
      )
      .orderBy(...newestRuns.order)
      .limit(page.limit + 1)
      .offset(page.offset);
    // An empty list would hide a mistyped id.
    if (rows.length === 0 && workflowId != null) await requireWorkflow(db, workflowId);
    return newestRuns.toPage(rows, page);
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
  async run({ db }, { id }) {
    const columns = { workflowId: runs.workflowId, version: runs.version, document: runs.document };
    const [run] = await db.select(runs, columns, eq(runs.id, id));
    if (!run) throw noSuchRun(id);
    return run.document ?? requireDocument(db, await requireWorkflow(db, run.workflowId), run.version ?? 0);
  },
});

export const listSteps = defineRead({
  permission: 'run:read',
  input: byId,
  run: async ({ db }, { id }): Promise<StepRecord[]> =>
    db.select(steps, stepColumns, eq(steps.runId, id)).orderBy(steps.number),
});
