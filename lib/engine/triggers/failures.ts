import { and, eq, isNull } from 'drizzle-orm';
import { pathTo } from '@/lib/base/terms/pages';
import { type Transaction, transaction } from '@/lib/platform/db/client';
import { type RunDetails, runs } from '@/lib/platform/db/schema/runs';
import { failureNotices, triggers } from '@/lib/platform/db/schema/triggers';
import { workflows } from '@/lib/platform/db/schema/workflows';
import type { EngineWrites } from '../engine';
import { afterRefusal, afterStart, fireTrigger, type TriggerServices } from './fire-trigger';
import { current, holdWorkflow, isRowOf } from './rows';

const BATCH = 200;

/**
 * Leaves a notice for each trigger that watches a failed run's workflow. The clock starts their runs, one in a
 * transaction as metering needs, so nothing about them can keep this run from ending.
 */
export async function noticeFailure(
  tx: Transaction,
  run: RunDetails,
  { catalogue }: EngineWrites,
): Promise<void> {
  const { id: runId, workspaceId, workflowId, environment, version, trigger, failure } = run;
  if (run.status !== 'FAILED' || version === null) return;
  const listening = await tx
    .select()
    .from(triggers)
    .where(
      and(
        eq(triggers.workspaceId, workspaceId),
        isNull(triggers.pathRoot),
        isNull(triggers.dueAt),
        eq(triggers.environment, environment),
      ),
    );
  const watching = listening.filter((row) => {
    const { starts } = current(catalogue, row);
    if (starts?.by !== 'event' || starts.event !== 'run_failed') return false;
    return starts.workflowIds?.includes(workflowId) ?? true;
  });
  if (watching.length === 0 || (await stemsFromFailure(tx, run))) return;
  const [workflow] = await tx
    .select({ name: workflows.name })
    .from(workflows)
    .where(eq(workflows.id, workflowId));
  const item = {
    runId,
    workflow: { id: workflowId, name: workflow?.name ?? '' },
    version,
    environment,
    trigger,
    node: failure?.nodeId ? { id: failure.nodeId, name: failure.nodeName } : null,
    error: failure?.message ?? '',
    failedAt: run.endedAt?.toISOString() ?? null,
  };
  await tx.insert(failureNotices).values(
    watching.map((row) => ({
      workspaceId,
      workflowId: row.workflowId,
      environment,
      nodeId: row.nodeId,
      item,
    })),
  );
}

/** The handling of a failure is never handled in turn, so no chain of them can go on for ever. */
async function stemsFromFailure(
  tx: Transaction,
  run: Pick<RunDetails, 'trigger' | 'parentRunId'>,
): Promise<boolean> {
  if (run.parentRunId === null) return run.trigger === 'FAILURE';
  const [caller] = await tx
    .select({ trigger: runs.trigger, parentRunId: runs.parentRunId })
    .from(runs)
    .where(eq(runs.id, run.parentRunId));
  return caller !== undefined && stemsFromFailure(tx, caller);
}

/** Any number of processes may call this at once. Resolves to the number of notices that it dealt with. */
export async function fireFailureTriggers({
  db,
  engine,
  log,
  origin,
}: TriggerServices & { origin: string }): Promise<number> {
  let claimed = 0;
  for (const notice of await db.select().from(failureNotices).limit(BATCH)) {
    try {
      await transaction(db, async (tx) => {
        await holdWorkflow(tx, notice.workflowId);
        const taken = await tx.delete(failureNotices).where(eq(failureNotices.id, notice.id)).returning();
        if (taken.length === 0) return;
        const [row] = await tx.select().from(triggers).where(isRowOf(triggers, notice)).for('update');
        if (!row) return;
        const url = new URL(pathTo('run', notice.item.runId), origin).href;
        const started = await fireTrigger(tx, engine, row, 'FAILURE', { ...notice.item, url });
        const lastMiss = started ? afterStart(row) : afterRefusal(row, new Date());
        await tx.update(triggers).set({ lastMiss }).where(isRowOf(triggers, row));
      });
      claimed++;
    } catch (error) {
      log.error(
        { err: error, runId: notice.item.runId },
        'A failure trigger could not start its run, and will try again',
      );
    }
  }
  return claimed;
}
