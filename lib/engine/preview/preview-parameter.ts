import { AppError } from '@/lib/base/errors';
import { isJsonObject, type Json, type JsonObject, stringifyJson } from '@/lib/base/json';
import { MAX_PREVIEW_LENGTH, PREVIEW_SECONDS } from '@/lib/base/limits';
import { quote, shorten } from '@/lib/base/text';
import { checkParams } from '@/lib/node-kit/check-params';
import { referencesInTemplate } from '@/lib/node-kit/expressions/references';
import type { NodeData, Scope } from '@/lib/node-kit/expressions/scope';
import { templatesIn } from '@/lib/node-kit/expressions/template';
import { type Field, type Fields, fieldNamed, takesExpressions } from '@/lib/node-kit/fields';
import type { ItemSource } from '@/lib/node-kit/items';
import { isSecretRow } from '@/lib/node-kit/secret-params';
import { withoutUrlSecrets } from '@/lib/node-kit/secrets/names';
import { StepFailure } from '@/lib/node-kit/step-failure';
import { typeOf, type ValueType } from '@/lib/workflow/data/shape';
import type { WorkflowDocument, WorkflowNode } from '@/lib/workflow/document';
import { paramsOf, requireDefinition } from '@/lib/workflow/nodes';
import { nodesAfter, nodesBefore } from '@/lib/workflow/reach';
import { compileParams } from '../expressions/compile-params';
import { SAMPLE_RESUME_URL } from '../run/next-callback';
import type { RunRequest } from '../run/run-driver';
import { type Batch, KnownData, type KnownStep } from './known-data';

export interface ParameterRequest {
  document: WorkflowDocument;
  node: WorkflowNode;
  /** A dotted path. */
  param: string;
  item: number;
  recorded: readonly KnownStep[];
  vars: JsonObject;
  workspaceId: string;
}

export interface ParameterPreview {
  item: number;
  total: number;
  text: string | null;
  type: ValueType | null;
  error: string | null;
}

/** Gives one parameter's value for one item, as a run would, and runs no node. */
export async function previewParameter(
  request: ParameterRequest,
  { catalogue, sandbox }: Pick<RunRequest, 'catalogue' | 'sandbox'>,
): Promise<ParameterPreview> {
  const { node, param } = request;
  const { field, value, siblings, isSecret } = findParam(
    requireDefinition(catalogue, node.type).fields,
    paramsOf(catalogue, node),
    param.split('.'),
  );
  const data = new KnownData(catalogue, request.document, request.recorded);
  const batches = data.batchesInto(node.id);
  const total = batches.reduce((sum, { count }) => sum + count, 0);
  const item = Math.max(0, Math.min(request.item, total - 1));
  const empty = { item, total, text: null, type: null, error: null };

  const [fault] = checkParams({ value: { ...field, showWhen: undefined } }, { value });
  if (fault) return { ...empty, error: fault.message };
  const scope = await scopeFor(request, data, placeOf(item, batches), value);
  const signal = AbortSignal.timeout(PREVIEW_SECONDS * 1000);
  try {
    const result = await resolveField({ field, value, siblings }, scope, sandbox, signal);
    if (result === undefined) return empty;
    const text = typeof result === 'string' ? result : stringifyJson(result, 2);
    const shown = isSecret ? null : withoutUrlSecrets(shorten(text, MAX_PREVIEW_LENGTH));
    return { ...empty, type: typeOf(result), text: shown };
  } catch (error) {
    if (signal.aborted)
      return { ...empty, error: 'The server is busy with other previews. Try again in a moment.' };
    if (!(error instanceof StepFailure)) throw error;
    return { ...empty, error: error.message.replace(/^Item \d+: /, '') };
  }
}

/** For the scope's one item. `value` has passed `checkParams`. */
export async function resolveField(
  { field, value, siblings }: { field: Field; value: Json; siblings: JsonObject },
  scope: Scope,
  sandbox: RunRequest['sandbox'],
  signal: AbortSignal,
): Promise<Json | undefined> {
  const fields = { value: { ...field, showWhen: undefined, label: '' } };
  const read = await compileParams(fields, { ...siblings, value }).resolve(scope, sandbox, signal);
  return (read(scope.onlyIndex ?? 0) as { value?: Json }).value;
}

function findParam(
  fields: Fields,
  values: JsonObject,
  [name = '', index, ...rest]: string[],
): { field: Field; value: Json; siblings: JsonObject; isSecret: boolean } {
  const field = fieldNamed(fields, name);
  const value = values[name] ?? null;
  if (field && takesExpressions(field) && index === undefined)
    return { field, value, siblings: values, isSecret: field.secret === true };
  const row = Array.isArray(value) ? value[Number(index)] : undefined;
  if (field?.kind !== 'list' || !isJsonObject(row)) {
    const example = 'Give the path of one, such as url or fields.0.value.';
    throw new AppError(
      'INVALID_INPUT',
      `${quote(name)} leads to no parameter that takes expressions. ${example}`,
    );
  }
  const found = findParam(field.fields, row, rest);
  return {
    ...found,
    isSecret: found.isSecret || (rest[0] === 'value' && isSecretRow(field, { ...row, value: '' })),
  };
}

function placeOf(item: number, batches: readonly Batch[]): ItemSource | undefined {
  let index = item;
  for (const { step, output, count } of batches) {
    if (index < count) return { step, output, index };
    index -= count;
  }
  return undefined;
}

/** Whole batches are read only for an expression that may look at more than its own item. */
export const readsWholeBatch = (value: Json): boolean => /\$input|\$itemIndex/.test(stringifyJson(value));

async function scopeFor(
  request: ParameterRequest,
  data: KnownData,
  place: ItemSource | undefined,
  value: Json,
): Promise<Scope> {
  const needsBatch = place && readsWholeBatch(value);
  const own = {
    items: needsBatch ? await data.itemsOf(place) : [(place && (await data.itemAt(place))?.json) ?? {}],
    onlyIndex: needsBatch ? place.index : 0,
  };
  return {
    ...own,
    now: new Date(),
    vars: request.vars,
    workspaceId: request.workspaceId,
    resumeUrl: SAMPLE_RESUME_URL,
    findNode: await namedNodes(request, data, place, value, own),
  };
}

/** Reads what the nodes that `value` names gave to the item at `place`. */
export async function namedNodes(
  { document, node }: Pick<ParameterRequest, 'document' | 'node'>,
  data: KnownData,
  place: ItemSource | undefined,
  value: Json,
  { items, onlyIndex }: Pick<Scope, 'items' | 'onlyIndex'>,
): Promise<Scope['findNode']> {
  const source = stringifyJson(value);
  const later = new Set([node, ...nodesAfter(document, node.id)]);
  for (const earlier of nodesBefore(document, node.id)) later.delete(earlier);
  const names = new Set(
    templatesIn(value)
      .flatMap(referencesInTemplate)
      .map(({ name }) => name),
  );
  const named = new Map<string, NodeData>();
  for (const other of document.nodes.filter((each) => names.has(each.name) && !later.has(each))) {
    const found = await data.nodeData(other.id, place, /\b(all|first|last|itemAt)\b/.test(source));
    const linked = items.map((_, index) => (index === onlyIndex ? (found?.item ?? null) : null));
    if (found) named.set(other.name, { items: found.items, linked });
  }
  return (name) => named.get(name);
}
