import { asc, eq } from 'drizzle-orm';
import type { Json } from '@/lib/base/json';
import { can } from '@/lib/base/terms/permissions';
import type { RunStatus } from '@/lib/base/terms/statuses';
import { catalogue } from '@/lib/catalogue/catalogue';
import { outputColumns, withOutputs } from '@/lib/engine/durable/read-steps';
import { readResult } from '@/lib/engine/run/run-result';
import { explain } from '@/lib/features/apps/server/compute';
import { RESULT_NODE, toolResultOf } from '@/lib/features/apps/server/tool-result';
import { steps } from '@/lib/platform/db/schema/runs';
import { byId } from '../inputs';
import { requireRun } from '../runs/records';
import { defineRead, type ReadScope } from '../service';

/** A run that an action or a tool started, as the app's page tells of it. */
export interface AppRun {
  id: string;
  status: RunStatus;
  error: string | null;
  /** A tool's, once it has succeeded. */
  result: Json;
}

export const getAppRun = defineRead({
  permission: 'run:read',
  input: byId,
  async run(scope, { id }): Promise<AppRun> {
    const { db, actor } = scope;
    const { status, failure } = await requireRun(db, id);
    return {
      id,
      status,
      error: failure && explain(failure, can(actor.role, 'workflow:edit')),
      result: status === 'SUCCEEDED' ? await storedResult(scope, id) : null,
    };
  },
});

async function storedResult(scope: ReadScope, runId: string): Promise<Json> {
  const isOfTool = (await scope.db.count(steps, eq(steps.runId, runId), eq(steps.nodeType, 'app_tool'))) > 0;
  return isOfTool ? readToolResult(scope, runId) : null;
}

/** For a run that has succeeded, and is known to be the workspace's. */
export async function readToolResult({ db, unscoped }: ReadScope, runId: string): Promise<Json> {
  const ofRun = eq(steps.runId, runId);
  const found = await db
    .select(steps, outputColumns, ofRun, eq(steps.nodeType, RESULT_NODE), eq(steps.status, 'SUCCEEDED'))
    .orderBy(asc(steps.number))
    .limit(1);
  const [answer] = await withOutputs(unscoped, found);
  return toolResultOf(answer, answer ? [] : await readResult(catalogue, unscoped, runId));
}
