import { z } from 'zod';
import { newId } from '@/lib/base/ids';
import { hasEnded } from '@/lib/base/terms/statuses';
import { catalogue } from '@/lib/catalogue/catalogue';
import { cancelWithChildren } from '@/lib/engine/durable/cancel-runs';
import { lockCaller } from '@/lib/engine/waits/call-result';
import { countOpenUnder, firstOfFamily } from '@/lib/engine/waits/family';
import { requireCancellable, requirePausable, requirePaused } from '@/lib/features/inspector/run-control';
import { runs } from '@/lib/platform/db/schema/runs';
import { documentSchema } from '@/lib/workflow/document';
import {
  requireActive,
  requireManualTrigger,
  requireNoProblems,
  requireUnchanged,
} from '@/lib/workflow/rules';
import { runInputSchema, triggerItems } from '@/lib/workflow/run-input';
import { testItems } from '@/lib/workflow/test-items';
import { problemsInTest, withoutPinnedNodes, withRealInput } from '@/lib/workflow/test-plan';
import { requireTestTrigger } from '@/lib/workflow/triggers';
import { byId, environmentInput, orDefault, shortText } from '../inputs';
import { aboutRuns, aboutWorkflow, factOf } from '../passkeys/stakes';
import { defineWrite, type WriteScope } from '../service';
import { activeVersionIn, lockUnarchived, requireDocument } from '../workflows/records';
import { keepTestAnswer } from './answers';
import { capturedRequest } from './captured-request';
import { aboutRun, lockRun, type RunRecord, requireRun } from './records';
import { requireTestable } from './test-rule';

export const runWorkflow = defineWrite({
  permission: 'run:start',
  input: byId.extend({
    input: runInputSchema.nullish(),
    environment: environmentInput,
    expectedVersion: z.int().nullish(),
  }),
  passkey: aboutWorkflow(({ environment, input }) => ({
    verb: 'run',
    environment,
    facts: factOf('Input', input),
  })),
  async run(scope, { id, input, environment, expectedVersion }) {
    const workflow = await lockUnarchived(scope.db, id);
    const version = requireActive(
      await activeVersionIn(scope.db, id, environment),
      workflow.name,
      environment,
    );
    requireUnchanged(workflow.name, version, expectedVersion);
    const trigger = requireManualTrigger(catalogue, await requireDocument(scope.db, workflow, version));
    return startRun(scope, {
      workflowId: id,
      version,
      environment,
      triggerNodeId: trigger.id,
      input: triggerItems(input).map((json) => ({ json })),
    });
  },
});

/** Whoever chooses the document chooses what runs, so this takes the right to edit. */
export const testWorkflow = defineWrite({
  permission: 'workflow:edit',
  alsoNeeds: 'run:start',
  input: byId.extend({
    document: documentSchema,
    input: runInputSchema.nullish(),
    environment: environmentInput,
    trigger: shortText.nullish(),
  }),
  passkey: aboutWorkflow(({ environment, input }) => ({
    verb: 'test the canvas of',
    environment,
    facts: factOf('Input', input),
  })),
  async run(scope, { id, document: given, input, environment, trigger: chosen }) {
    const document = input == null ? given : withRealInput(catalogue, given);
    await lockUnarchived(scope.db, id);
    requireNoProblems(catalogue, document, problemsInTest(catalogue, document));
    await requireTestable(scope.db, withoutPinnedNodes(document), environment);
    const trigger = requireTestTrigger(catalogue, document, chosen);
    const captured = input == null ? await capturedRequest(scope, id, environment, trigger) : undefined;
    const run = await startRun(scope, {
      workflowId: id,
      document,
      environment,
      triggerNodeId: trigger.id,
      input: captured ?? testItems(catalogue, document, trigger, input).map((json) => ({ json })),
    });
    await keepTestAnswer(scope.db, run.id, document);
    return run;
  },
});

export const cancelRun = defineWrite({
  permission: 'run:control',
  input: byId.extend({ family: orDefault(z.boolean(), false) }),
  passkey: aboutRuns('cancel'),
  async run({ db, tx, engine, afterCommit, audit }, { id, family }) {
    const { workspaceId } = await requireRun(db, id);
    const first = family ? await firstOfFamily(tx, id) : id;
    await lockCaller(tx, first);
    const run = await lockRun(db, first);
    if (hasEnded(run.status)) requireCancellable(run.status, await countOpenUnder(tx, workspaceId, first));
    for (const each of await cancelWithChildren(tx, engine, first)) afterCommit(() => engine.abort(each));
    audit({ action: 'run.cancel', ...aboutRun(run) });
    return requireRun(db, id);
  },
});

type RunRequest = Pick<
  typeof runs.$inferInsert,
  | 'workflowId'
  | 'version'
  | 'document'
  | 'excerpt'
  | 'environment'
  | 'triggerNodeId'
  | 'input'
  | 'passwords'
  | 'trigger'
  | 'watched'
>;

export async function startRun(
  { db, tx, actor, engine, audit }: WriteScope,
  request: RunRequest,
): Promise<RunRecord> {
  const id = newId();
  await db.insert(runs, {
    ...request,
    id,
    status: 'QUEUED',
    // The builder subscribes at once, and would otherwise miss a slow first step.
    watched: request.watched ?? request.version == null,
    startedAt: new Date(),
    startedBy: actor.user.id,
    channel: actor.channel,
  });
  await engine.enqueue(tx, { id, workspaceId: actor.workspace.id, workflowId: request.workflowId });
  const run = await requireRun(db, id);
  audit({ action: run.version === null ? 'run.test' : 'run.start', ...aboutRun(run) });
  return run;
}

export const pauseRun = defineWrite({
  permission: 'run:control',
  input: byId,
  passkey: aboutRuns('pause'),
  async run({ db, tx, engine, audit, afterCommit }, { id }) {
    const run = await lockRun(db, id);
    requirePausable(run.status);
    await engine.pause(tx, run);
    afterCommit(() => engine.settle(id));
    audit({ action: 'run.pause', ...aboutRun(run) });
    return requireRun(db, id);
  },
});

export const resumeRun = defineWrite({
  permission: 'run:control',
  input: byId,
  passkey: aboutRuns('resume'),
  async run({ db, tx, engine, audit }, { id }) {
    const run = await lockRun(db, id);
    requirePaused(run.status);
    await engine.resume(tx, run);
    audit({ action: 'run.resume', ...aboutRun(run) });
    return requireRun(db, id);
  },
});
