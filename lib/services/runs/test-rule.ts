// What a document that nobody has activated may do in an environment. Every kind of test asks here.

import { eq, isNull } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { cancelWithChildren } from '@/lib/engine/durable/cancel-runs';
import { isOpen } from '@/lib/engine/waits/family';
import { isTemplate } from '@/lib/node-kit/expressions/template';
import { runs } from '@/lib/platform/db/schema/runs';
import { testListeners } from '@/lib/platform/db/schema/triggers';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { documentSchema, type WorkflowDocument } from '@/lib/workflow/document';
import { workflowCalls } from '@/lib/workflow/needs';
import { connectionUses } from '@/lib/workflow/nodes';
import { withoutPinnedNodes } from '@/lib/workflow/test-plan';
import { requireConnections } from '../connections/read';
import { holdEnvironment, requireEnvironment } from '../environments/records';
import { environmentInput } from '../inputs';
import { defineRead, type ReadScope, type WriteScope } from '../service';
import { activeVersionIn, requireDocument, requireWorkflow, workflowTarget } from '../workflows/records';
import { aboutRun, requireRun } from './records';

/** `running` has only the nodes that will run. Holds the environment and its connections until the commit. */
export async function requireTestable(
  db: WorkspaceDb,
  running: WorkflowDocument,
  environmentName: string,
): Promise<void> {
  const environment = await holdEnvironment(db, environmentName);
  const use = environment.requiresApproval && (await findUse(db, running, environmentName));
  if (use) throw new AppError('FORBIDDEN', refusal(use, environmentName));
  await requireConnections(db, running, environmentName);
}

export const checkTest = defineRead({
  permission: 'workflow:edit',
  input: z.object({ document: documentSchema, environment: environmentInput }),
  async run({ db }, { document, environment }): Promise<boolean> {
    await requireTestable(db, withoutPinnedNodes(document), environment);
    return true;
  },
});

/** Once an environment requires approval, ends the listeners and tests that it would now refuse. */
export async function endRefusedTests(scope: WriteScope, environment: string): Promise<void> {
  const { db, audit } = scope;
  const isRefused = (document: WorkflowDocument) => findUse(db, withoutPinnedNodes(document), environment);

  // Listeners come first, since one that is answering just now becomes a run.
  const { id, workflowId, document, runId } = testListeners;
  const listeners = await db
    .select(
      testListeners,
      { id, workflowId, document },
      eq(testListeners.environment, environment),
      isNull(runId),
    )
    .for('update');
  for (const listener of listeners) {
    if (!(await isRefused(listener.document))) continue;
    await db.delete(testListeners, eq(id, listener.id));
    const target = workflowTarget(await requireWorkflow(db, listener.workflowId));
    audit({ action: 'workflow.stop_listening', target });
  }

  const isOpenTest = [eq(runs.environment, environment), isNull(runs.version), isOpen];
  for (const test of await db.select(runs, { id: runs.id, document: runs.document }, ...isOpenTest))
    if (test.document && (await isRefused(test.document))) await cancelTest(scope, test.id);
}

export async function cancelTest(
  { db, tx, engine, afterCommit, audit }: WriteScope,
  id: string,
): Promise<void> {
  for (const each of await cancelWithChildren(tx, engine, id)) afterCommit(() => engine.abort(each));
  audit({ action: 'run.cancel', ...aboutRun(await requireRun(db, id)) });
}

/** A preview goes on past a node that fails, so only those that ask for a connection are refused, with this. */
export async function previewRefusal(
  { db, actor }: ReadScope,
  environment: string,
): Promise<string | undefined> {
  const { requiresApproval, isProtected } = await requireEnvironment(db, environment);
  if (requiresApproval) return refusal('It would use a connection', environment);
  // It runs any canvas at every edit, and no passkey vouches for that.
  if (!isProtected || actor.apiKey) return undefined;
  return `It would use a connection of ${environment}, which is protected. Preview in another environment, or pin that node's output.`;
}

/** A field's options are read with a connection, for parameters that nobody has approved. */
export async function requireLookupsAllowed(db: WorkspaceDb, environment: string): Promise<void> {
  if (!(await requireEnvironment(db, environment)).requiresApproval) return;
  throw new AppError(
    'FORBIDDEN',
    `This would use a connection of ${environment}, where a second person must approve what runs. Choose another environment, or type the value.`,
  );
}

function refusal(use: string, environment: string): string {
  return `${use} of ${environment}, where a second person must approve what runs. Test in another environment, pin that node's output, or press Request activation.`;
}

/** Says which node would reach a connection, and how. */
async function findUse(
  db: WorkspaceDb,
  running: WorkflowDocument,
  environment: string,
): Promise<string | null> {
  const [direct] = connectionUses(catalogue, running);
  if (direct) return `${quote(direct.node.name)} would use a connection`;
  const seen = new Set<string>();

  // The called version is approved, but the test chooses what it is given.
  async function mayConnect(id: string): Promise<boolean> {
    const isComputed: boolean = isTemplate(id);
    if (isComputed) return true;
    if (seen.has(id)) return false;
    seen.add(id);
    const version = await activeVersionIn(db, id.replaceAll('\0', ' '), environment);
    if (version === null) return false;
    const called = await requireDocument(db, await requireWorkflow(db, id), version);
    if (connectionUses(catalogue, called).length > 0) return true;
    for (const { name } of workflowCalls(catalogue, called)) if (await mayConnect(name)) return true;
    return false;
  }

  for (const { node, name } of workflowCalls(catalogue, running))
    if (await mayConnect(name)) return `${quote(node.name)} calls a workflow that may use a connection`;
  return null;
}
