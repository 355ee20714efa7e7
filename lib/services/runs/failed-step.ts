// What the step that failed a run was working on: the item, where that came from, and the parameters as they were for it.
import { desc, eq, gt, gte, lt, or } from 'drizzle-orm';
import type { JsonObject } from '@/lib/base/json';
import { catalogue } from '@/lib/catalogue/catalogue';
import type { KnownStep } from '@/lib/engine/preview/known-data';
import type { ResolvedParams } from '@/lib/engine/preview/resolve-params';
import type { ItemSource } from '@/lib/node-kit/items';
import { mapTexts } from '@/lib/node-kit/secrets/conceal';
import { steps } from '@/lib/platform/db/schema/runs';
import { variables } from '@/lib/platform/db/schema/vault';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { readVariables } from '@/lib/platform/vault/variables';
import { concealerOf, readVaultMask } from '@/lib/platform/vault/vault-mask';
import { fieldNames } from '@/lib/workflow/data/field-names';
import { joinLazily, type LazyItems } from '@/lib/workflow/data/item-index';
import { placesIn } from '@/lib/workflow/data/unpack-step';
import { findNode } from '@/lib/workflow/nodes';
import { hideSecrets } from '@/lib/workflow/secrets/hide-in-workflow';
import { byId } from '../inputs';
import { defineRead, type QueryScope } from '../service';
import { itemsOfStep } from './items';
import { finishedSteps } from './preview-parameter';
import { readRunDocument } from './read';
import { type RunRecord, requireRun, type StepRecord, stepColumns } from './records';

/** How many steps an item is followed back. */
const MOST_ORIGINS = 8;
/** An expression can name a node that ran among a run's first steps, or its last, so many of each. */
const STEPS_AT_EACH_END = 2_000;

export interface ItemOrigin {
  step: number;
  nodeName: string;
  fields: string[];
}

export interface FailedStep {
  step: StepRecord;
  /** Null when the step failed for several items as a whole. `item` is then the first. */
  itemIndex: number | null;
  itemCount: number;
  /** Null for a trigger. */
  item: JsonObject | null;
  /** The step that sent the item, then those before it where the item had fields that it has lost since. */
  origins: ItemOrigin[];
  /** Null for a caller who may not read the workflow. */
  params: ResolvedParams | null;
}

interface FailingItem {
  input: LazyItems;
  index: number;
  source: ItemSource | undefined;
}

export const getFailedStep = defineRead({
  permission: 'run:read',
  input: byId,
  async run(scope, { id }): Promise<FailedStep | null> {
    const { db } = scope;
    const run = await requireRun(db, id);
    if (!run.failure?.nodeId) return null;
    const [step] = await db
      .select(
        steps,
        stepColumns,
        eq(steps.runId, id),
        eq(steps.nodeId, run.failure.nodeId),
        eq(steps.status, 'FAILED'),
      )
      .orderBy(desc(steps.number))
      .limit(1);
    if (!step) return null;

    const input = joinLazily([...(await itemsOfStep(db, id, step.number, 'input')).values()]);
    const index = step.error?.itemIndex ?? 0;
    const source = joinLazily((step.batches ?? []).map(placesIn)).at(index);
    const origins = await originsOf(db, id, source);
    const mayRead = await scope.may('workflow:read');
    return {
      step,
      itemIndex: step.error?.itemIndex ?? (input.length === 1 ? 0 : null),
      itemCount: input.length,
      item: input.at(index)?.json ?? null,
      origins,
      params: mayRead
        ? await paramsFor(scope, run, step, { input, index, source }, origins[0]?.nodeName)
        : null,
    };
  },
});

async function originsOf(
  db: WorkspaceDb,
  runId: string,
  start: ItemSource | undefined,
): Promise<ItemOrigin[]> {
  const origins: ItemOrigin[] = [];
  const seen = new Set<string>();
  let place = start;
  for (let hops = 0; place && hops < MOST_ORIGINS; hops++) {
    const { step, output, index } = place;
    const [sender] = await db.select(
      steps,
      { nodeName: steps.nodeName },
      eq(steps.runId, runId),
      eq(steps.number, step),
    );
    const item = sender && (await itemsOfStep(db, runId, step, 'output')).get(output)?.at(index);
    if (!sender || !item) break;
    const fields = fieldNames(item.json).filter((name) => !seen.has(name));
    if (hops === 0 || fields.length > 0) origins.push({ step, ...sender, fields });
    for (const name of fields) seen.add(name);
    place = item.source;
  }
  return origins;
}

/** The expressions are given masked data, since one could rewrite a secret so that no mask finds it. */
async function paramsFor(
  scope: QueryScope,
  run: RunRecord,
  step: StepRecord,
  { input, ...item }: FailingItem,
  previousNode: string | undefined,
): Promise<ResolvedParams | null> {
  const { db, unscoped, keyring, engine, actor } = scope;
  const vault = await readVaultMask(unscoped, keyring, actor.workspace.id);
  const document = await hideSecrets(catalogue, await readRunDocument(db, run.id), concealerOf(vault));
  const node = findNode(document, step.nodeId);
  if (!node) return null;

  const masked = (items: LazyItems): LazyItems => ({
    length: items.length,
    at(index) {
      const found = items.at(index);
      return found && { ...found, json: mapTexts(found.json, (text) => vault.all.mask(text)) };
    },
  });
  const withMasks = (known: KnownStep): KnownStep => ({
    ...known,
    read: async () => new Map([...(await known.read())].map(([port, items]) => [port, masked(items)])),
  });
  const isEarlier = lt(steps.number, step.number);
  const isNearAnEnd = or(
    lt(steps.number, STEPS_AT_EACH_END),
    gte(steps.number, step.number - STEPS_AT_EACH_END),
  );
  return engine.resolveParams({
    ...item,
    ...(await variablesOf(scope, run)),
    document,
    node,
    input: masked(input),
    recorded: (await finishedSteps(db, run.id, isEarlier, isNearAnEnd)).map(withMasks),
    now: step.startedAt,
    workspaceId: actor.workspace.id,
    place: {
      runId: run.id,
      workflowId: run.workflowId,
      runIndex: await db.count(steps, eq(steps.runId, run.id), eq(steps.nodeId, step.nodeId), isEarlier),
      previousNode,
    },
  });
}

/** Only editors see variables, and one that was set after the run began would show a value that the run never had. */
async function variablesOf(
  { db, may }: QueryScope,
  { environment, startedAt }: RunRecord,
): Promise<{ vars: JsonObject; isUnknown(template: string): boolean }> {
  const readsVariables = (template: string) => template.includes('$vars');
  if (!(await may('workflow:edit'))) return { vars: {}, isUnknown: readsVariables };
  const changed = await db.select(
    variables,
    { name: variables.name },
    eq(variables.environment, environment),
    gt(variables.updatedAt, startedAt),
  );
  return {
    vars: await readVariables(db, environment),
    isUnknown: (template) => readsVariables(template) && changed.some(({ name }) => template.includes(name)),
  };
}
