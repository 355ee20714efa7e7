// Changes to what is active. Callers hold the workflow's lock, and have settled whether approval is needed.

import { eq, isNull } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { catalogue } from '@/lib/catalogue/catalogue';
import { cancelUnstartedCalls } from '@/lib/engine/durable/cancel-runs';
import { claimPaths, holdTriggers, registerTriggers } from '@/lib/engine/triggers/registry';
import { reachesOut } from '@/lib/node-kit/define-trigger';
import { runs } from '@/lib/platform/db/schema/runs';
import { activations, versions, workflows } from '@/lib/platform/db/schema/workflows';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { startsOf } from '@/lib/workflow/nodes';
import { requireActive, requireNoProblems, requireUnchanged } from '@/lib/workflow/rules';
import { claimApp, publishApp } from '../apps/publish';
import type { AuditEntry } from '../audit/record';
import { requireConnections } from '../connections/read';
import { outdateRequests } from '../environments/request-records';
import { claimTools } from '../published-tools/claim';
import type { WriteScope } from '../service';
import {
  activeVersionIn,
  isActivation,
  isVersion,
  requireDocument,
  type WorkflowRecord,
  workflowTarget,
} from './records';

export async function requireActivatable(
  scope: WriteScope,
  workflow: WorkflowRecord,
  environment: string,
  version: number,
): Promise<WorkflowDocument> {
  const { db, tx, actor } = scope;
  const document = await requireDocument(db, workflow, version);
  requireNoProblems(catalogue, document);
  await requireConnections(db, document, environment);
  await claimPaths(catalogue, tx, {
    workspaceId: actor.workspace.id,
    workflowId: workflow.id,
    environment,
    document,
  });
  await claimApp(db, tx, { workflowId: workflow.id, environment, document });
  await claimTools(scope, { workflowId: workflow.id, environment, document });
  return document;
}

export async function versionToPromote(
  db: WorkspaceDb,
  { id, name }: WorkflowRecord,
  { from, to, expectedVersion }: { from: string; to: string; expectedVersion?: number | null },
): Promise<number> {
  if (from === to) throw new AppError('INVALID_INPUT', 'Promote from one environment to another.');
  const version = requireActive(await activeVersionIn(db, id, from), name, from);
  requireUnchanged(name, version, expectedVersion);
  return version;
}

/** `details` go to the audit log. With `from`, it is logged as a promotion. */
export async function switchTo(
  scope: WriteScope,
  workflow: WorkflowRecord,
  environment: string,
  version: number,
  details: AuditEntry['details'] = {},
  action: AuditEntry['action'] = details.from ? 'workflow.promote' : 'workflow.activate',
): Promise<void> {
  const { db, actor, audit, nothingChanged } = scope;
  const document = await requireActivatable(scope, workflow, environment, version);
  if ((await activeVersionIn(db, workflow.id, environment)) === version) return nothingChanged();
  const activation = { workflowId: workflow.id, environment, version };
  const triggersBefore = await holdTriggers(db, workflow.id, environment);
  await activate(db, { ...activation, activatedBy: actor.user.id, channel: actor.channel });
  await registerTriggers(catalogue, db, activation, document, triggersBefore);
  if (document.nodes.some((node) => reachesOut(startsOf(catalogue, node))))
    scope.afterCommit(() =>
      scope.engine.awaitFirstChecks({ ...activation, workspaceId: actor.workspace.id }),
    );
  await publishApp(db, { ...activation, document });
  await outdateRequests(scope, workflow.id, environment);
  audit({
    action,
    target: workflowTarget(workflow),
    details: { version, environment, ...details },
  });
}

export async function switchOff(
  scope: WriteScope,
  workflow: WorkflowRecord,
  environment: string,
  details: AuditEntry['details'] = {},
): Promise<void> {
  const { db, tx, audit } = scope;
  const { id } = workflow;
  const version = await activeVersionIn(db, id, environment);
  await db.delete(activations, isActivation(id, environment));
  await cancelUnstartedCalls(tx, eq(runs.workflowId, id), eq(runs.environment, environment));
  const stillActive = (await db.count(activations, eq(activations.workflowId, id))) > 0;
  await db.update(
    workflows,
    { status: stillActive ? 'ACTIVE' : 'INACTIVE', updatedAt: new Date() },
    eq(workflows.id, id),
  );
  await outdateRequests(scope, id, environment);
  audit({
    action: 'workflow.deactivate',
    target: workflowTarget(workflow),
    details: { version, environment, ...details },
  });
}

export async function freeze(db: WorkspaceDb, workflowId: string, version: number): Promise<void> {
  await db.update(
    versions,
    { frozenAt: new Date(), restorePoint: null },
    isVersion(workflowId, version),
    isNull(versions.frozenAt),
  );
}

export async function activate(
  db: WorkspaceDb,
  activation: Omit<typeof activations.$inferInsert, 'workspaceId'>,
): Promise<void> {
  const { workflowId, environment, version } = activation;
  await freeze(db, workflowId, version);
  await db.delete(activations, isActivation(workflowId, environment));
  await db.insert(activations, activation);
  await db.update(workflows, { status: 'ACTIVE', updatedAt: new Date() }, eq(workflows.id, workflowId));
}
