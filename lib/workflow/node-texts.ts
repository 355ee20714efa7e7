import { isJsonObject, type Json, type JsonObject, stringifyJson } from '@/lib/base/json';
import type { Catalogue } from '@/lib/node-kit/catalogue';
import type { Fields } from '@/lib/node-kit/fields';
import { shownFields } from '@/lib/node-kit/params';
import { withoutTypedSecrets } from '@/lib/node-kit/secret-params';
import { withoutNamedSecrets } from '@/lib/node-kit/secrets/names';
import type { WorkflowNode } from './document';
import { paramsOf } from './nodes';

export interface NodeText {
  /** A dotted path. Null for the node's type. */
  param: string | null;
  text: string;
  /** The text is the id of a workflow. */
  namesWorkflow?: true;
}

const asText = (value: Json): string => (typeof value === 'string' ? value : stringifyJson(value));

/** What a search inside a node reads: its type and the parameters that apply, without connections and typed secrets. */
export function textsOf(catalogue: Catalogue, node: WorkflowNode): NodeText[] {
  const definition = catalogue.definitionOf(node.type);
  if (!definition) {
    const params = Object.entries(withoutNamedSecrets(node.params) as JsonObject);
    return [
      { param: null, text: node.type },
      ...params.map(([param, value]) => ({ param, text: asText(value) })),
    ];
  }
  const { fields, title } = definition;
  return [
    { param: null, text: `${title} (${node.type})` },
    ...textsIn(fields, withoutTypedSecrets(fields, paramsOf(catalogue, node)), ''),
  ];
}

function textsIn(fields: Fields, values: JsonObject, prefix: string): NodeText[] {
  return shownFields(fields, values).flatMap(([name, field]): NodeText | NodeText[] => {
    const [param, value = ''] = [prefix + name, values[name]];
    if (value === '' || field.kind === 'connection' || field.kind === 'boolean') return [];
    if (field.kind === 'list') {
      const rows = Array.isArray(value) ? value : [];
      return rows.flatMap((row, at) =>
        isJsonObject(row) ? textsIn(field.fields, row, `${param}.${at}.`) : [],
      );
    }
    const text = asText(value);
    return field.kind === 'text' && field.format === 'workflow'
      ? { param, text, namesWorkflow: true }
      : { param, text };
  });
}
