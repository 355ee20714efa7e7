import { isJsonObject, type JsonObject, tryParseJson } from '@/lib/base/json';
import { TOOL_WAIT_SECONDS } from '@/lib/base/limits';
import { quote } from '@/lib/base/text';
import type { ParamFault } from '@/lib/node-kit/check-params';
import { defineTrigger, refuseExpressions } from '@/lib/node-kit/define-trigger';
import { schemaOf, toolFaults, toolFields } from '@/lib/node-kit/tool-fields';
import type { NodeFault, WorkflowView } from '@/lib/node-kit/workflow-view';
import { sampleArguments } from './sample-arguments';

/** Models take names of 64 characters, and clients put the server's name first. */
const NAME = /^[A-Za-z][\w-]{0,47}$/;
const MAX_DESCRIPTION_LENGTH = 1_000;

export default defineTrigger({
  type: 'mcp_trigger',
  title: 'MCP trigger',
  description: "Publishes the workflow as a tool for MCP clients. The last node's output is the answer.",
  gives: "One item: the call's arguments, with the schema's defaults.",
  keywords: ['tool', 'agent', 'function', 'claude', 'model context protocol', 'mcp server trigger'],
  icon: 'Plug',
  order: 55,
  fields: {
    name: {
      kind: 'text',
      label: 'Tool name',
      required: true,
      placeholder: 'look_up_order',
      help: 'What clients call it by.',
    },
    ...toolFields,
    sample: {
      kind: 'json',
      label: 'Sample arguments',
      placeholder: '{ "orderId": "A-1001" }',
      help: 'For tests in the builder. Left empty, they are made up from the schema.',
    },
    waitSeconds: {
      kind: 'number',
      label: 'Seconds to wait for the result',
      default: TOOL_WAIT_SECONDS.usual,
      min: 0,
      max: TOOL_WAIT_SECONDS.most,
      help: "After that the caller gets the run's id, and fetches the result with it.",
    },
  },
  starts: (params) => ({
    by: 'tool',
    name: String(params.name),
    description: String(params.description),
    inputSchema: schemaOf(params),
    waitSeconds: Number(params.waitSeconds),
  }),
  sample: (params) => typedSample(params) ?? sampleArguments(schemaOf(params)),
  summary: ({ name }) => (name ? `MCP tool ${name}` : 'When an MCP client calls'),
  check: (params) => [
    ...nameFaults(String(params.name)),
    ...refuseExpressions(params, ['description', 'sample', 'waitSeconds']),
    ...toolFaults(params, MAX_DESCRIPTION_LENGTH),
    ...propertyFaults(schemaOf(params)),
    ...sampleFaults(params),
  ],
  checkWorkflow: repeatedNames,
});

function nameFaults(name: string): ParamFault[] {
  if (/^fg_/i.test(name))
    return [{ param: 'name', message: "Names that start with fg_ are kept for Flowgrid's own tools." }];
  const message = 'A tool name starts with a letter, and has at most 48 letters, digits, _ or -.';
  return name === '' || NAME.test(name) ? [] : [{ param: 'name', message }];
}

/** JSON Schema allows `true` for a property, but a client may refuse the whole list of tools over one. */
function propertyFaults({ properties }: JsonObject): ParamFault[] {
  return Object.entries(isJsonObject(properties) ? properties : {})
    .filter(([, property]) => !isJsonObject(property))
    .map(([name]) => ({
      param: 'schema',
      message: `Describe ${quote(name)} with an object, such as { "type": "string" }.`,
    }));
}

function sampleFaults(params: JsonObject): ParamFault[] {
  if (String(params.sample ?? '').trim() === '' || typedSample(params)) return [];
  return [{ param: 'sample', message: 'The sample arguments must be a JSON object.' }];
}

function typedSample({ sample }: JsonObject): JsonObject | undefined {
  const value = typeof sample === 'string' ? tryParseJson(sample) : sample;
  return isJsonObject(value) ? value : undefined;
}

function repeatedNames({ nodes }: WorkflowView): NodeFault[] {
  const seen = new Set<string>();
  return nodes.flatMap(({ id, type, params: { name } }) => {
    const isRepeat = type === 'mcp_trigger' && name && seen.size === seen.add(String(name)).size;
    const message = `Another MCP trigger is named ${quote(String(name))}.`;
    return isRepeat ? { nodeId: id, param: 'name', message } : [];
  });
}
