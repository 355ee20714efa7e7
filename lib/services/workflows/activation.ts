import { eq, isNull } from 'drizzle-orm';
import { z } from 'zod';
import { activations, versions, workflows } from '@/lib/db/schema/workflows';
import type { WorkspaceDb } from '@/lib/db/workspace-db';
import { claimPaths, holdTriggers, registerTriggers } from '@/lib/engine/triggers/registry';
import {
  requireDeactivatable,
  requireNoProblems,
  requireNotArchived,
  requireUnchanged,
} from '@/lib/workflow/rules';
import { requireConnections } from '../connections/usage';
import { byId, environmentInput } from '../inputs';
import { defineWrite } from '../service';
import {
  activeVersionIn,
  isActivation,
  isVersion,
  lockWorkflow,
  requireDocument,
  requireWorkflow,
  workflowTarget,
} from './records';

export const activateWorkflow = defineWrite({
  permission: 'workflow:activate',
  input: byId.extend({
    version: z.int().nullish(),
    environment: environmentInput,
    expectedRevision: z.int().nullish(),
  }),
  async run({ db, tx, actor, audit, nothingChanged }, { id, environment, expectedRevision, ...input }) {
    const workflow = await lockWorkflow(db, id);
    requireNotArchived(workflow);
    requireUnchanged(workflow.name, workflow.revision, expectedRevision);
    const version = input.version ?? workflow.version;
    const document = await requireDocument(db, workflow, version);
    requireNoProblems(document);
    await requireConnections(db, document, environment);
    if ((await activeVersionIn(db, id, environment)) !== version) {
      await claimPaths(tx, { workspaceId: actor.workspace.id, workflowId: id, environment, document });
      const triggersBefore = await holdTriggers(db, id, environment);
      await activate(db, {
        workflowId: id,
        environment,
        version,
        activatedBy: actor.user.id,
        channel: actor.channel,
      });
      await registerTriggers(db, { workflowId: id, environment, version }, document, triggersBefore);
      audit({
        action: 'workflow.activate',
        target: workflowTarget(workflow),
        details: { version, environment },
      });
    } else nothingChanged();
    return requireWorkflow(db, id);
  },
});

export const deactivateWorkflow = defineWrite({
  permission: 'workflow:activate',
  input: byId.extend({ environment: environmentInput, expectedVersion: z.int().nullish() }),
  async run({ db, audit }, { id, environment, expectedVersion }) {
    const workflow = await lockWorkflow(db, id);
    const version = requireDeactivatable(
      await activeVersionIn(db, id, environment),
      workflow.name,
      environment,
    );
    requireUnchanged(workflow.name, version, expectedVersion);
    await db.delete(activations, isActivation(id, environment));
    const stillActive = (await db.count(activations, eq(activations.workflowId, id))) > 0;
    await db.update(
      workflows,
      { status: stillActive ? 'ACTIVE' : 'INACTIVE', updatedAt: new Date() },
      eq(workflows.id, id),
    );
    audit({
      action: 'workflow.deactivate',
      target: workflowTarget(workflow),
      details: { version, environment },
    });
    return requireWorkflow(db, id);
  },
});

export async function activate(
  db: WorkspaceDb,
  activation: Omit<typeof activations.$inferInsert, 'workspaceId'>,
): Promise<void> {
  const { workflowId, environment, version } = activation;
  const now = new Date();
  await db.update(
    versions,
    { frozenAt: now, restorePoint: null },
    isVersion(workflowId, version),
    isNull(versions.frozenAt),
  );
  await db.delete(activations, isActivation(workflowId, environment));
  await db.insert(activations, activation);
  await db.update(workflows, { status: 'ACTIVE', updatedAt: now }, eq(workflows.id, workflowId));
}
