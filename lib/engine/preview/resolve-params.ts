// A stored step's parameters, worked out again for one of its items. Nothing of the node itself runs.
import { isJsonObject, type Json, type JsonObject, sameJson, stringifyJson } from '@/lib/base/json';
import { PARAMETER_PREVIEW_SECONDS } from '@/lib/base/limits';
import { checkParams } from '@/lib/node-kit/check-params';
import type { Scope, StepPlace } from '@/lib/node-kit/expressions/scope';
import { templatesIn } from '@/lib/node-kit/expressions/template';
import { type Field, type Fields, takesExpressions } from '@/lib/node-kit/fields';
import type { ItemSource } from '@/lib/node-kit/items';
import { shownFields, withDefaults } from '@/lib/node-kit/params';
import { isSecretRow, paramsForAgents } from '@/lib/node-kit/secret-params';
import { HIDDEN_VALUE } from '@/lib/node-kit/secrets/conceal';
import { StepFailure } from '@/lib/node-kit/step-failure';
import type { LazyItems } from '@/lib/workflow/data/item-index';
import type { WorkflowDocument, WorkflowNode } from '@/lib/workflow/document';
import { paramsOf } from '@/lib/workflow/nodes';
import { SAMPLE_RESUME_URL } from '../run/next-callback';
import type { RunRequest } from '../run/run-driver';
import { KnownData, type KnownStep } from './known-data';
import { namedNodes, readsWholeBatch, resolveField } from './preview-parameter';

export interface ParamsRequest {
  document: WorkflowDocument;
  node: WorkflowNode;
  input: LazyItems;
  /** Of the item in `input`, and where it lies in an earlier step's output. */
  index: number;
  source: ItemSource | undefined;
  /** The steps that had finished before it. */
  recorded: readonly KnownStep[];
  vars: JsonObject;
  /** Whether what an expression read is known no longer, or not to this reader. */
  isUnknown(template: string): boolean;
  now: Date;
  place: StepPlace;
  workspaceId: string;
}

export interface ResolvedParams {
  /** Those that apply and differ from their defaults. */
  values: JsonObject;
  /** As they are written, by their dotted paths. */
  expressions: JsonObject;
  /** The paths of those whose expression gives no value, and so stands in `values` as it is written. */
  unresolved: string[];
}

/** One by one, so that a parameter which fails leaves the others' values to be seen. */
export async function resolveParams(
  request: ParamsRequest,
  { catalogue, sandbox }: Pick<RunRequest, 'catalogue' | 'sandbox'>,
): Promise<ResolvedParams> {
  const { document, node, input, index, source, recorded, vars, now, place, workspaceId } = request;
  const nodeFields = catalogue.definitionOf(node.type)?.fields ?? {};
  const params = paramsOf(catalogue, node);
  const indexes = readsWholeBatch(params) ? Array.from({ length: input.length }, (_, at) => at) : [index];
  const own = {
    items: indexes.map((at) => input.at(at)?.json ?? {}),
    onlyIndex: Math.max(0, indexes.indexOf(index)),
  };
  // The steps say what a node gave, pinned or not.
  const unpinned = { ...document, nodes: document.nodes.map(({ pinned: _pinned, ...each }) => each) };
  const data = new KnownData(catalogue, unpinned, recorded);
  const findNode = await namedNodes({ document, node }, data, source, params, own);
  const scope: Scope = { ...own, now, vars, place, workspaceId, findNode, resumeUrl: SAMPLE_RESUME_URL };
  const signal = AbortSignal.timeout(PARAMETER_PREVIEW_SECONDS * 1000);
  const expressions: JsonObject = {};
  const unresolved: string[] = [];

  async function resolve(field: Field, value: Json, siblings: JsonObject, path: string): Promise<Json> {
    if (!takesExpressions(field) || templatesIn(value).length === 0) return value;
    expressions[path] = value;
    const isSound = checkParams({ value: { ...field, showWhen: undefined } }, { value }).length === 0;
    try {
      if (isSound && !request.isUnknown(stringifyJson(value)))
        return (await resolveField({ field, value, siblings }, scope, sandbox, signal)) ?? null;
    } catch (error) {
      if (!signal.aborted && !(error instanceof StepFailure)) throw error;
    }
    unresolved.push(path);
    return value;
  }

  async function valuesOf(fields: Fields, written: JsonObject, prefix: string): Promise<JsonObject> {
    const defaults = withDefaults(fields, {});
    const values: JsonObject = {};
    for (const [name, field] of shownFields(fields, written)) {
      const value = written[name] ?? null;
      if (name !== 'operation' && sameJson(value, defaults[name])) continue;
      if (field.kind !== 'list' || !Array.isArray(value)) {
        const resolved = await resolve(field, value, written, prefix + name);
        values[name] = field.secret ? HIDDEN_VALUE : resolved;
        continue;
      }
      const rows: JsonObject[] = [];
      for (const [at, row] of value.filter(isJsonObject).entries()) {
        const cells = await valuesOf(field.fields, row, `${prefix}${name}.${at}.`);
        rows.push(isSecretRow(field, { ...cells, value: '' }) ? { ...cells, value: HIDDEN_VALUE } : cells);
      }
      values[name] = rows;
    }
    return values;
  }

  const values = paramsForAgents(nodeFields, await valuesOf(nodeFields, params, ''));
  return { values, expressions, unresolved };
}
