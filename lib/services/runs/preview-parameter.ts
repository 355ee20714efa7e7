import { eq, inArray, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import type { KnownStep } from '@/lib/engine/preview/known-data';
import type { ParameterPreview } from '@/lib/engine/preview/preview-parameter';
import { steps } from '@/lib/platform/db/schema/runs';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { readVariables } from '@/lib/platform/vault/variables';
import { documentSchema } from '@/lib/workflow/document';
import { requireNode } from '@/lib/workflow/nodes';
import { requireEnvironment } from '../environments/records';
import { environmentInput, orDefault, shortText } from '../inputs';
import { defineRead } from '../service';
import { requireRun } from './records';
import { headColumns, storedItems } from './stored-items';

export const previewParameter = defineRead({
  permission: 'workflow:edit',
  alsoNeeds: 'run:read',
  input: z.object({
    document: documentSchema,
    node: shortText,
    param: shortText,
    runId: shortText.nullish(),
    item: orDefault(z.int().min(0), 0),
    environment: environmentInput,
  }),
  async run(
    { db, actor, engine },
    { document, node, param, runId, item, environment },
  ): Promise<ParameterPreview> {
    const recorded = runId == null ? [] : await finishedSteps(db, runId);
    await requireEnvironment(db, environment);
    const vars = await readVariables(db, environment);
    return engine.previewParameter({
      document,
      node: requireNode(document, node),
      param,
      item,
      recorded,
      vars,
      workspaceId: actor.workspace.id,
    });
  },
});

export async function finishedSteps(
  db: WorkspaceDb,
  runId: string,
  ...only: (SQL | undefined)[]
): Promise<KnownStep[]> {
  await requireRun(db, runId);
  const hasFinished = inArray(steps.status, ['SUCCEEDED', 'SKIPPED']);
  const rows = await db
    .select(
      steps,
      { ...headColumns('output'), nodeId: steps.nodeId },
      eq(steps.runId, runId),
      hasFinished,
      ...only,
    )
    .orderBy(steps.number);
  return rows.map(({ nodeId, ...head }) => ({
    ...head,
    nodeId,
    read: () => storedItems(db, runId, head, 'output'),
  }));
}
