import { eq, isNull } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { TEST_LISTEN_SECONDS } from '@/lib/base/limits';
import { catalogue } from '@/lib/catalogue/catalogue';
import { testListeners } from '@/lib/platform/db/schema/triggers';
import { documentSchema } from '@/lib/workflow/document';
import { requireNoProblems } from '@/lib/workflow/rules';
import { problemsInTest, withoutPinnedNodes, withRealInput } from '@/lib/workflow/test-plan';
import { requireWebhook } from '@/lib/workflow/triggers';
import { byId, environmentInput, shortText } from '../inputs';
import { aboutWorkflow } from '../passkeys/stakes';
import { requireTestable } from '../runs/test-rule';
import { defineRead, defineWrite } from '../service';
import { lockUnarchived, lockWorkflow, workflowTarget } from '../workflows/records';

export interface TestListener {
  id: string;
  expiresAt: Date;
  runId: string | null;
}

/** Arms this very document, so later edits have no effect. A workflow has one listener, the newest. */
export const listenForTestEvent = defineWrite({
  permission: 'workflow:edit',
  alsoNeeds: 'run:start',
  input: byId.extend({ document: documentSchema, nodeId: shortText, environment: environmentInput }),
  passkey: aboutWorkflow(({ environment }) => ({ verb: 'let a test event run the canvas of', environment })),
  async run({ db, audit }, { id: workflowId, document: given, nodeId, environment }): Promise<TestListener> {
    const document = withRealInput(catalogue, given);
    const workflow = await lockUnarchived(db, workflowId);
    requireNoProblems(catalogue, document, problemsInTest(catalogue, document));
    requireWebhook(catalogue, document, nodeId);
    await requireTestable(db, withoutPinnedNodes(document), environment);
    const listener = {
      id: newId(),
      expiresAt: new Date(Date.now() + TEST_LISTEN_SECONDS * 1000),
      runId: null,
    };
    await db.delete(testListeners, eq(testListeners.workflowId, workflowId));
    await db.insert(testListeners, { ...listener, workflowId, nodeId, document, environment });
    audit({ action: 'workflow.listen', target: workflowTarget(workflow) });
    return listener;
  },
});

export const stopListening = defineWrite({
  permission: 'workflow:edit',
  alsoNeeds: 'run:start',
  input: byId,
  passkey: 'never',
  async run({ db, audit, nothingChanged }, { id }) {
    const workflow = await lockWorkflow(db, id);
    const stopped = await db
      .delete(testListeners, eq(testListeners.workflowId, id), isNull(testListeners.runId))
      .returning({ id: testListeners.id });
    if (stopped.length === 0) nothingChanged();
    else audit({ action: 'workflow.stop_listening', target: workflowTarget(workflow) });
    return id;
  },
});

export const getTestListener = defineRead({
  permission: 'run:read',
  input: byId,
  async run({ db }, { id }): Promise<TestListener> {
    const columns = { id: testListeners.id, expiresAt: testListeners.expiresAt, runId: testListeners.runId };
    const [listener] = await db.select(testListeners, columns, eq(testListeners.id, id));
    if (listener) return listener;
    throw new AppError('NOT_FOUND', 'This listener was stopped, or a newer one took its place.');
  },
});
