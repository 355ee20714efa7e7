import { eq, inArray } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { requireNoApproval } from '@/lib/base/terms/environments';
import { UNFINISHED } from '@/lib/base/terms/statuses';
import { plural, quote } from '@/lib/base/text';
import { cancelUnstartedCalls } from '@/lib/engine/durable/cancel-runs';
import { runs } from '@/lib/platform/db/schema/runs';
import { activations, embedLinks, workflows } from '@/lib/platform/db/schema/workflows';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { requireUnchanged } from '@/lib/workflow/rules';
import { allEnvironments, holdEnvironment } from '../environments/records';
import { outdateRequests, pendingRequests } from '../environments/request-records';
import { byId } from '../inputs';
import { type Guard, ifProtected } from '../passkeys/guard';
import { defineWrite } from '../service';
import {
  lockUnarchived,
  lockWorkflow,
  requireWorkflow,
  type WorkflowRecord,
  workflowTarget,
} from './records';

const asSeen = byId.extend({ expectedRevision: z.int().nullish() });

export const archiveWorkflow = defineWrite({
  permission: 'workflow:edit',
  alsoNeeds: 'workflow:activate',
  input: asSeen,
  passkey: whereverUsed('archive'),
  async run(scope, { id, expectedRevision }) {
    const { db, tx, audit } = scope;
    const workflow = await lockUnarchived(db, id);
    requireUnchanged(workflow.name, workflow.revision, expectedRevision);
    await requireFreeToStop(db, workflow);
    await outdateRequests(scope, id);
    await db.delete(activations, eq(activations.workflowId, id));
    await cancelUnstartedCalls(tx, eq(runs.workflowId, id));
    await db.delete(embedLinks, eq(embedLinks.workflowId, id));
    await db.update(workflows, { status: 'ARCHIVED', updatedAt: new Date() }, eq(workflows.id, id));
    audit({ action: 'workflow.archive', target: workflowTarget(workflow) });
    return requireWorkflow(db, id);
  },
});

export const restoreWorkflow = defineWrite({
  permission: 'workflow:edit',
  input: byId,
  passkey: 'never',
  async run({ db, audit }, { id }) {
    const workflow = await lockWorkflow(db, id);
    if (workflow.status !== 'ARCHIVED')
      throw new AppError('CONFLICT', `${quote(workflow.name)} is not archived.`);
    const wasNeverActive = workflow.version === 1 && workflow.hasDraft;
    await db.update(
      workflows,
      { status: wasNeverActive ? 'DRAFT' : 'INACTIVE', updatedAt: new Date() },
      eq(workflows.id, id),
    );
    audit({ action: 'workflow.restore', target: workflowTarget(workflow) });
    return requireWorkflow(db, id);
  },
});

export const deleteWorkflow = defineWrite({
  permission: 'workflow:edit',
  alsoNeeds: 'workflow:activate',
  input: asSeen,
  passkey: whereverUsed('delete'),
  async run({ db, audit }, { id, expectedRevision }) {
    const workflow = await lockWorkflow(db, id);
    requireUnchanged(workflow.name, workflow.revision, expectedRevision);
    await requireFreeToStop(db, workflow);
    const isUnfinished = inArray(runs.status, UNFINISHED);
    const unfinished = await db.count(runs, eq(runs.workflowId, id), isUnfinished);
    if (unfinished > 0) {
      const message = `${quote(workflow.name)} has ${plural(unfinished, 'unfinished run')}. Wait or cancel first.`;
      throw new AppError('CONFLICT', message, { retryable: true });
    }
    await db.delete(workflows, eq(workflows.id, id));
    audit({ action: 'workflow.delete', target: workflowTarget(workflow) });
    return id;
  },
});

/** Archiving and deleting deactivate too, which must be no way around an approval. */
async function requireFreeToStop(db: WorkspaceDb, workflow: WorkflowRecord): Promise<void> {
  for (const { environment } of workflow.activations)
    requireNoApproval(await holdEnvironment(db, environment), 'deactivate');
}

/** It concerns each environment where the workflow is active, is asked for, or has runs. */
function whereverUsed(verb: string): Guard<{ id: string }> {
  return ifProtected(async (scope, { id }) => {
    const { db } = scope;
    const { name, revision, activations: active } = await lockWorkflow(db, id);
    const environments = [...active, ...(await pendingRequests(scope, id))].map((use) => use.environment);
    for (const { name: each, isProtected } of await allEnvironments(db)) {
      const ranThere = db.select(runs, { id: runs.id }, eq(runs.workflowId, id), eq(runs.environment, each));
      if (isProtected && (await ranThere.limit(1)).length > 0) environments.push(each);
    }
    return { environments, action: `${verb} the workflow ${quote(name)}`, revision: [revision, active] };
  });
}
