import { desc, eq, inArray, isNotNull } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { outputColumns, withOutputs } from '@/lib/engine/durable/read-steps';
import { insertSteps } from '@/lib/engine/durable/step-store';
import { excerptFor } from '@/lib/engine/preview/excerpt';
import { type EarlierStep, findKnownSteps } from '@/lib/engine/preview/known-steps';
import { steps } from '@/lib/platform/db/schema/runs';
import { readVariables } from '@/lib/platform/vault/variables';
import { documentSchema, type WorkflowDocument } from '@/lib/workflow/document';
import { requireNode } from '@/lib/workflow/nodes';
import { pinsOf } from '@/lib/workflow/pins';
import { requireNoProblems } from '@/lib/workflow/rules';
import { testItems } from '@/lib/workflow/test-items';
import { problemsInTest } from '@/lib/workflow/test-plan';
import { testTriggerOf } from '@/lib/workflow/triggers';
import { holdEnvironment, requireEnvironment } from '../environments/records';
import { byId, environmentInput, shortText } from '../inputs';
import { aboutWorkflow } from '../passkeys/stakes';
import { defineRead, defineWrite, type ReadScope } from '../service';
import { lockUnarchived, requireWorkflow } from '../workflows/records';
import { keepTestAnswer } from './answers';
import { startRun } from './control';
import { requireTestable } from './test-rule';
import { recentTestRuns } from './test-runs';

/** Node ids. */
export interface StepPlan {
  toRun: string[];
  reused: string[];
  pinned: string[];
}

const target = { document: documentSchema, node: shortText, environment: environmentInput };

interface Target {
  workflowId?: string | null;
  document: WorkflowDocument;
  node: string;
  environment: string;
}

export const planStep = defineRead({
  permission: 'workflow:edit',
  alsoNeeds: 'run:read',
  input: z.object({ workflowId: shortText.nullish(), ...target }),
  async run(scope, input): Promise<StepPlan> {
    const { db } = scope;
    if (input.workflowId != null) await requireWorkflow(db, input.workflowId);
    await requireEnvironment(db, input.environment);
    const { toRun, known, document: needed } = await prepare(scope, input);
    const reused = new Set(known.filter(({ reused }) => reused).map(({ nodeId }) => nodeId));
    return {
      toRun: toRun.map(({ id }) => id),
      reused: [...reused],
      pinned: needed.nodes.filter(pinsOf).map(({ id }) => id),
    };
  },
});

export const executeStep = defineWrite({
  permission: 'workflow:edit',
  alsoNeeds: 'run:start',
  input: byId.extend(target),
  passkey: aboutWorkflow(({ document, node, environment }) => ({
    verb: `execute the step ${quote(requireNode(document, node).name)} of`,
    environment,
  })),
  async run(scope, { id, ...input }) {
    await lockUnarchived(scope.db, id);
    await holdEnvironment(scope.db, input.environment);
    const { document, excerpt, known } = await prepare(scope, { ...input, workflowId: id });
    const trigger = testTriggerOf(catalogue, document);
    const given = known.find(({ nodeId }) => nodeId === trigger?.id)?.output;
    const sample = trigger ? testItems(catalogue, input.document, trigger, null) : [];
    const run = await startRun(scope, {
      workflowId: id,
      document,
      excerpt,
      environment: input.environment,
      triggerNodeId: trigger?.id ?? excerpt.starts[0] ?? excerpt.nodeId,
      input: given ? Object.values(given).flat() : sample.map((json) => ({ json })),
    });
    await keepTestAnswer(scope.db, run.id, document);
    await insertSteps(scope.tx, { runId: run.id, workspaceId: run.workspaceId }, known);
    return run;
  },
});

/** Refuses only for what is wrong with the nodes that will run. */
async function prepare(
  scope: ReadScope,
  { workflowId, document: whole, node: nodeRef, environment }: Target,
) {
  const { db } = scope;
  const node = requireNode(whole, nodeRef);
  const needed = excerptFor(catalogue, node, whole);
  if (!needed) {
    const message = `Nothing leads to ${quote(node.name)}. Connect it to a trigger, or to a pinned node.`;
    throw new AppError('CONFLICT', message);
  }
  const { steps: known, toRun } = await findKnownSteps({
    catalogue,
    ...needed,
    vars: await readVariables(db, environment),
    findEarlier:
      workflowId == null
        ? async () => undefined
        : await earlierSteps(scope, workflowId, environment, needed.document),
  });
  const running = new Set(toRun.map(({ id }) => id));
  const problems = problemsInTest(catalogue, { ...whole, connections: needed.document.connections });
  requireNoProblems(
    catalogue,
    whole,
    problems.filter(({ nodeId = '' }) => running.has(nodeId)),
  );
  await requireTestable(db, { ...whole, nodes: toRun }, environment);
  return { ...needed, known, toRun };
}

/** Items are read only when they are wanted, and then for all the steps that the node took in that run. */
async function earlierSteps(
  { db, unscoped }: ReadScope,
  workflowId: string,
  environment: string,
  { nodes }: WorkflowDocument,
): Promise<(signature: string) => Promise<EarlierStep | undefined>> {
  const { runId, nodeId, signature, status, logs, batches } = steps;
  const isUsable = [isNotNull(signature), inArray(status, ['SUCCEEDED', 'SKIPPED'])];
  const recent = recentTestRuns(db, workflowId).as('recent');
  const isNeeded = inArray(
    nodeId,
    nodes.map(({ id }) => id),
  );
  const listed = await db
    .select(steps, { runId, nodeId, signature }, eq(recent.environment, environment), isNeeded, ...isUsable)
    .innerJoin(recent, eq(recent.id, runId))
    .orderBy(desc(recent.startedAt));
  const newest = new Map(listed.toReversed().map((step) => [step.signature, step]));
  const loaded = new Map<string, EarlierStep>();

  return async (wanted) => {
    const place = newest.get(wanted);
    if (!place) return undefined;
    if (!loaded.has(`${place.runId} ${wanted}`)) {
      const columns = { ...outputColumns, signature, status, logs, batches };
      const isThere = [eq(runId, place.runId), eq(nodeId, place.nodeId)];
      const found = await db.select(steps, columns, ...isThere, ...isUsable);
      for (const step of await withOutputs(unscoped, found))
        loaded.set(`${place.runId} ${step.signature}`, step);
    }
    return loaded.get(`${place.runId} ${wanted}`);
  };
}
