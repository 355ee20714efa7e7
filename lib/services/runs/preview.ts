import { desc, eq } from 'drizzle-orm';
import { z } from 'zod';
import { catalogue } from '@/lib/catalogue/catalogue';
import { outputColumns, withOutputs } from '@/lib/engine/durable/read-steps';
import type { Preview } from '@/lib/engine/engine';
import { runs, steps } from '@/lib/platform/db/schema/runs';
import { readVariables } from '@/lib/platform/vault/variables';
import { documentSchema, type WorkflowDocument } from '@/lib/workflow/document';
import { requireNode } from '@/lib/workflow/nodes';
import { pinsOf } from '@/lib/workflow/pins';
import type { PortItems } from '@/lib/workflow/run';
import { type RunInput, runInputSchema, triggerItems } from '@/lib/workflow/run-input';
import { withRealInput } from '@/lib/workflow/test-plan';
import { testTriggerOf } from '@/lib/workflow/triggers';
import { requireEnvironment } from '../environments/records';
import { environmentInput, paging, shortText } from '../inputs';
import { defineRead, type ReadScope } from '../service';
import { requireWorkflow } from '../workflows/records';
import { type ItemPage, listedItem } from './items';

const RUNS_SEARCHED = 20;

export interface NodePreview extends Omit<Preview, 'output'> {
  /** Null when no item reaches the node, or when a step fails. */
  output: ItemPage | null;
}

export const previewNode = defineRead({
  permission: 'workflow:edit',
  alsoNeeds: 'run:read',
  input: z.object({
    document: documentSchema,
    node: shortText,
    workflowId: shortText.nullish(),
    input: runInputSchema.nullish(),
    port: shortText.nullish(),
    environment: environmentInput,
    ...paging,
  }),
  async run(scope, { document, node, input, port, offset, limit, ...place }): Promise<NodePreview> {
    const { preview } = await previewerOf(scope, place);
    const { output, ...rest } = await preview(document, requireNode(document, node).id, input);
    if (!output) return { ...rest, output: null };
    const items = Object.entries(output)
      .filter(([name]) => port == null || name === port)
      .flatMap(([name, batch]) =>
        batch.map((item, index) => listedItem(item, { step: null, port: name, index })),
      );
    return {
      ...rest,
      output: {
        items: items.slice(offset, offset + limit),
        total: items.length,
        ports: Object.entries(output).map(([name, batch]) => ({ port: name, count: batch.length })),
        nextOffset: offset + limit < items.length ? offset + limit : null,
      },
    };
  },
});

export interface Previewer {
  preview(document: WorkflowDocument, nodeId: string, input?: RunInput | null): Promise<Preview>;
  recordedOutput(nodeId: string): Promise<PortItems | null>;
}

export async function previewerOf(
  { db, unscoped, actor, engine }: ReadScope,
  { workflowId, environment }: { workflowId?: string | null; environment: string },
): Promise<Previewer> {
  if (workflowId != null) await requireWorkflow(db, workflowId);
  await requireEnvironment(db, environment);
  const vars = await readVariables(db, environment);
  const recorded = new Map<string, PortItems | null>();

  async function recordedOutput(nodeId: string): Promise<PortItems | null> {
    if (workflowId != null && !recorded.has(nodeId))
      recorded.set(nodeId, await lastOutput({ db, unscoped }, workflowId, nodeId));
    return recorded.get(nodeId) ?? null;
  }

  return {
    recordedOutput,
    async preview(document, nodeId, input) {
      // With no input, the trigger gives what it last did.
      const trigger = input == null ? testTriggerOf(catalogue, document) : undefined;
      const last = trigger && !pinsOf(trigger) ? await recordedOutput(trigger.id) : null;
      const result = await engine.preview({
        workspaceId: actor.workspace.id,
        document: input == null ? document : withRealInput(catalogue, document),
        nodeId,
        input: last
          ? Object.values(last)
              .flat()
              .map(({ json }) => json)
          : triggerItems(input),
        vars,
        recordedOutput,
      });
      return trigger && last ? { ...result, substituted: [trigger.name, ...result.substituted] } : result;
    },
  };
}

async function lastOutput(
  { db, unscoped }: Pick<ReadScope, 'db' | 'unscoped'>,
  workflowId: string,
  nodeId: string,
): Promise<PortItems | null> {
  const recent = db
    .select(runs, { id: runs.id, startedAt: runs.startedAt }, eq(runs.workflowId, workflowId))
    .orderBy(desc(runs.startedAt))
    .limit(RUNS_SEARCHED)
    .as('recent');
  const found = await db
    .select(
      steps,
      outputColumns,
      eq(steps.nodeId, nodeId),
      eq(steps.status, 'SUCCEEDED'),
      eq(steps.pinned, false),
    )
    .innerJoin(recent, eq(recent.id, steps.runId))
    .orderBy(desc(recent.startedAt), steps.number)
    .limit(1);
  const [step] = await withOutputs(unscoped, found);
  return step?.output ?? null;
}
