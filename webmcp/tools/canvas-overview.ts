import { isJsonObject, type JsonObject, sameJson, stringifyJson } from '@/lib/base/json';
import type { Data } from '@/lib/base/terms/tools';
import { catalogue } from '@/lib/catalogue/catalogue';
import type { Fields } from '@/lib/node-kit/fields';
import { withDefaults } from '@/lib/node-kit/params';
import type { WorkflowNode } from '@/lib/workflow/document';
import { findProblems } from '@/lib/workflow/problems';
import { type Answer, fromOffset, RESULT_BUDGET } from '../result';
import { labelFor, type Surface } from './canvas-tool';
import { applicableParams, describeConnections, summarise } from './read-node';

/** For the result's envelope, and the fields that are added last. */
const MARGIN = 90;

interface Options extends Pick<Surface, 'refOf'> {
  offset?: number;
  /** The other fields of the result. */
  beside?: Data;
}

/** A small workflow comes with its parameters, which spares a call for each node. */
export function overview(
  { workflowId, status, document, unsavedChanges }: ReturnType<Surface['read']>,
  { refOf, offset, beside }: Options,
): Answer {
  const labels = new Map(document.nodes.map((node) => [node.id, labelFor(node)]));
  const connections = describeConnections(document);
  const problems = findProblems(catalogue, document).map(({ nodeId = '', ...problem }) => ({
    node: labels.get(nodeId),
    ...problem,
  }));
  const data = { workflowId, name: document.name, status, unsavedChanges, problemCount: problems.length };
  const fits = (nodes: Data[]) =>
    stringifyJson([data, beside, { nodes, connections, problems }]).length <= RESULT_BUDGET - MARGIN;
  const plain = document.nodes.map(summarise);
  const brief = fits(plain)
    ? document.nodes.map((node) => ({ ...summarise(node), ref: refOf?.(node.id) }))
    : plain;
  const whole = fits(brief)
    ? document.nodes.map((node, at) => ({ ...brief[at], params: changedParams(node) }))
    : brief;
  return { data, ...fromOffset({ nodes: fits(whole) ? whole : brief, connections, problems }, offset) };
}

/** Undefined when all are the defaults. */
export function changedParams(node: WorkflowNode): Data | undefined {
  const changed = withoutDefaults(catalogue.definitionOf(node.type)?.fields ?? {}, applicableParams(node));
  return Object.keys(changed).length > 0 ? changed : undefined;
}

function withoutDefaults(fields: Fields, values: JsonObject): JsonObject {
  const usual = withDefaults(fields, {});
  const changed = Object.entries(values).filter(([name, value]) => !sameJson(value, usual[name]));
  return Object.fromEntries(
    changed.map(([name, value]) => {
      const field = fields[name];
      if (field?.kind !== 'list' || !Array.isArray(value)) return [name, value];
      return [name, value.map((row) => (isJsonObject(row) ? withoutDefaults(field.fields, row) : row))];
    }),
  );
}
