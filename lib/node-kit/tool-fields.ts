// Parameters of a trigger that offers its workflow to agents as a tool.

import { isJsonObject, type JsonObject, stringifyJson } from '@/lib/base/json';
import type { ParamFault } from './check-params';
import { templatesIn } from './expressions/template';
import type { Fields } from './fields';

export const toolFields = {
  description: {
    kind: 'text',
    label: 'Description',
    required: true,
    multiline: true,
    help: 'Tells an agent what the tool does, and when to call it.',
  },
  schema: {
    kind: 'json',
    label: 'Input schema',
    required: true,
    default: '{\n  "type": "object",\n  "properties": {}\n}',
    help: 'A JSON Schema. Arguments that do not fit it are refused before anything runs.',
  },
} as const satisfies Fields;

/** Empty while the text is not yet a JSON object. */
export function schemaOf({ schema = null }: JsonObject): JsonObject {
  try {
    const parsed = JSON.parse(typeof schema === 'string' ? schema : stringifyJson(schema));
    return isJsonObject(parsed) ? parsed : {};
  } catch {
    return {};
  }
}

/** What a browser can see. `schemaFault` finds the rest, on the server. */
export function toolFaults(params: JsonObject, maxDescriptionLength: number): ParamFault[] {
  const faults: ParamFault[] = [];
  if (String(params.description).length > maxDescriptionLength)
    faults.push({ param: 'description', message: `Use at most ${maxDescriptionLength} characters.` });
  if (templatesIn(params.schema ?? null).length > 0 || schemaOf(params).type !== 'object') {
    const message = 'The schema needs "type": "object", and cannot hold an expression.';
    faults.push({ param: 'schema', message });
  }
  return faults;
}
