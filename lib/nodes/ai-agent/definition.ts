import { type JsonObject, objectsIn, stringifyJson } from '@/lib/base/json';
import { plural, quote } from '@/lib/base/text';
import type { ParamFault } from '@/lib/node-kit/check-params';
import { defineNode } from '@/lib/node-kit/define-node';
import { isTemplate } from '@/lib/node-kit/expressions/template';
import type { Fields, ValuesOf } from '@/lib/node-kit/fields';
import {
  answerFields,
  instructionsField,
  modelFields,
  modelReach,
  modelSummary,
  promptFields,
  repeatedNames,
  resultFields,
  rowsWithPaths,
  schemaField,
  slotFields,
  tuningFaults,
  tuningFields,
} from '../ai/fields';
import callWorkflowNode from '../call-workflow/definition';
import httpRequestNode from '../http-request/definition';

/** About as much as the largest contexts hold. */
export const MAX_RESULT_LENGTH = 2_000_000;

const http = httpRequestNode.fields;
const METHODS_WITH_BODY = ['POST', 'PUT', 'PATCH', 'DELETE'] as const;

const toolFields = {
  name: { kind: 'text', label: 'Name', required: true, placeholder: 'find_order' },
  description: {
    kind: 'text',
    label: 'Description',
    multiline: true,
    placeholder: 'What it does, and when to use it',
  },
} as const satisfies Fields;

const parameters = {
  kind: 'list',
  label: 'Parameters that the model fills in',
  rowLabel: 'Parameter',
} as const;

const workflowToolFields = {
  ...toolFields,
  workflow: { ...callWorkflowNode.fields.workflow, help: 'It must be active, and have a Workflow trigger.' },
  describedBy: {
    kind: 'select',
    label: 'Describe its input by',
    options: { parameters: 'A list of parameters', schema: 'A JSON Schema' },
  },
  parameters: { ...parameters, fields: slotFields, showWhen: { describedBy: ['parameters'] } },
  schema: { ...schemaField, showWhen: { describedBy: ['schema'] } },
  values: {
    kind: 'list',
    label: 'Fixed values',
    rowLabel: 'Value',
    help: 'Added to the input. The model can neither see nor change them.',
    fields: { name: slotFields.name, value: { kind: 'value', label: 'Value' } },
  },
} as const satisfies Fields;

const fixedPair = { name: http.query.fields.name, value: { kind: 'text', label: 'Value' } } as const;

const httpToolFields = {
  ...toolFields,
  method: http.method,
  url: { ...http.url, placeholder: 'https://api.example.com/orders/{id}' },
  connection: http.connection,
  parameters: {
    ...parameters,
    fields: {
      ...slotFields,
      in: {
        kind: 'select',
        label: 'Send it in',
        options: {
          query: 'The query',
          placeholder: 'Its {placeholder} in the URL or body',
          body: 'A field of the JSON body',
          header: 'A header',
        },
      },
    },
  },
  query: { ...http.query, label: 'Fixed query parameters', fields: fixedPair },
  headers: { ...http.headers, label: 'Fixed headers', fields: fixedPair },
  body: { kind: 'json', label: 'JSON body', showWhen: { method: METHODS_WITH_BODY } },
  resultPath: {
    kind: 'text',
    minor: true,
    label: 'Give the model the field',
    placeholder: 'The whole answer',
    help: 'Of an answer in JSON, such as data.orders.',
  },
  resultFields: {
    kind: 'select',
    minor: true,
    label: 'Of each object there, give it',
    options: { all: 'All fields', selected: 'Only these fields', except: 'All but these fields' },
  },
  resultFieldNames: {
    kind: 'text',
    label: 'Fields',
    required: true,
    help: 'Names, with commas between them.',
    showWhen: { resultFields: ['selected', 'except'] },
  },
  urlValues: http.urlValues,
} as const satisfies Fields;

const mcpServerFields = {
  url: { ...http.url, placeholder: 'https://example.com/mcp' },
  transport: {
    kind: 'select',
    minor: true,
    label: 'Transport',
    options: { http: 'Streamable HTTP', sse: 'Server-sent events (older servers)' },
  },
  connection: http.connection,
  offer: {
    kind: 'select',
    minor: true,
    label: 'Offer the model',
    options: { all: 'All of its tools', selected: 'Only these tools', except: 'All but these tools' },
  },
  tools: {
    kind: 'text',
    label: 'Tools',
    required: true,
    help: 'Names, with commas between them.',
    showWhen: { offer: ['selected', 'except'] },
  },
} as const satisfies Fields;

export type WorkflowTool = ValuesOf<typeof workflowToolFields>;
export type HttpTool = ValuesOf<typeof httpToolFields>;
export type McpServer = ValuesOf<typeof mcpServerFields>;

export default defineNode({
  type: 'ai_agent',
  version: 2,
  upgrades: {
    2: (params) => ({
      ...params,
      httpTools: objectsIn(params.httpTools).map((tool) => ({ ...tool, urlValues: 'path' })),
    }),
  },
  title: 'AI Agent',
  description: "Gives a language model a task and tools: other workflows, HTTP calls, or an MCP server's.",
  gives: 'Each item, with the final answer in output or a field that you name.',
  category: 'ai',
  keywords: ['llm', 'model', 'mcp', 'tools', 'function calling', 'tools agent', 'mcp client tool'],
  icon: 'Bot',
  order: 420,
  callsWorkflows: true,
  fields: {
    ...modelFields,
    instructions: instructionsField,
    ...promptFields,
    workflowTools: {
      kind: 'list',
      foldsTo: { title: ['name'] },
      label: 'Workflow tools',
      rowLabel: 'Workflow tool',
      fields: workflowToolFields,
    },
    httpTools: {
      kind: 'list',
      label: 'Request tools',
      rowLabel: 'Request tool',
      foldsTo: { title: ['name'], detail: 'method' },
      fields: httpToolFields,
    },
    mcpServers: { kind: 'list', label: 'MCP servers', rowLabel: 'Server', fields: mcpServerFields },
    maxRounds: {
      kind: 'number',
      label: 'Most rounds of tool calls',
      default: 10,
      min: 1,
      max: 100,
      help: 'For each item. A model that asks for more fails the step.',
    },
    maxResultLength: {
      kind: 'number',
      minor: true,
      label: "Cut a tool's result after this many characters",
      default: 0,
      min: 0,
      max: MAX_RESULT_LENGTH,
      help: '0 gives the model all of it.',
    },
    ...answerFields,
    ...resultFields,
    callsInto: {
      kind: 'text',
      minor: true,
      label: 'List the tool calls in',
      placeholder: 'No field',
      help: 'Each with its arguments and its result.',
    },
    ...tuningFields,
  },
  storesWhatItReads: true,
  isBilled: true,
  effect: ({ workflowTools, httpTools, mcpServers }) =>
    [...objectsIn(workflowTools), ...objectsIn(mcpServers)].length > 0 ||
    objectsIn(httpTools).some((tool) => httpRequestNode.effect(tool) === 'write')
      ? 'write'
      : 'read',
  summary(params) {
    const tools = objectsIn(params.workflowTools).length + objectsIn(params.httpTools).length;
    const servers = objectsIn(params.mcpServers).length;
    return [
      modelSummary(params),
      tools > 0 && plural(tools, 'tool'),
      servers > 0 && plural(servers, 'MCP server'),
    ]
      .filter(Boolean)
      .join(', ');
  },
  reaches(params) {
    const tools = new Set([
      ...objectsIn(params.workflowTools).map(({ workflow }) => `the workflow ${quote(String(workflow))}`),
      ...objectsIn(params.httpTools).map((tool) => httpRequestNode.reaches?.(tool)),
      ...objectsIn(params.mcpServers).map(({ url = '' }) =>
        httpRequestNode.reaches?.({ method: 'the MCP server at', url }),
      ),
    ]);
    return modelReach(params) + (tools.size > 0 ? `, which may call ${[...tools].join(' and ')}` : '');
  },
  check(params) {
    const httpTools = rowsWithPaths('httpTools', params.httpTools);
    const tools = [...rowsWithPaths('workflowTools', params.workflowTools), ...httpTools];
    return [
      ...repeatedNames(tools),
      ...tools.flatMap(([path, tool]) => repeatedNames(rowsWithPaths(`${path}.parameters`, tool.parameters))),
      ...[...httpTools, ...rowsWithPaths('mcpServers', params.mcpServers)].flatMap(urlFaults),
      ...httpTools.flatMap(placeFaults),
      ...tuningFaults(params),
    ];
  },
});

export const FIXED_HOST =
  'URL must start with http:// or https:// and a host, which the model cannot fill in.';

export function hasFixedHost(url: string): boolean {
  return /^https?:\/\/[^/\\?#{}]+(?:[/?#]|$)/i.test(url.trim());
}

function urlFaults([path, { url }]: [string, JsonObject]): ParamFault[] {
  const isSound = url === '' || isTemplate(url) || hasFixedHost(String(url));
  return isSound ? [] : [{ param: `${path}.url`, message: FIXED_HOST }];
}

/** Parameters whose value would go nowhere. */
function placeFaults([path, tool]: [string, JsonObject]): ParamFault[] {
  const hasBody = METHODS_WITH_BODY.some((method) => method === tool.method);
  const texts = [tool.url, ...objectsIn(tool.query).map(({ value }) => value), hasBody ? tool.body : ''];
  const written = texts
    .map((text) => (typeof text === 'string' ? text : stringifyJson(text ?? '')))
    .join('\n');
  return rowsWithPaths(`${path}.parameters`, tool.parameters).flatMap(([row, { name, in: place }]) => {
    const [param, placeholder] = [`${row}.in`, `{${String(name).trim()}}`];
    if (place === 'body' && !hasBody) return { param, message: `A ${tool.method} request has no body.` };
    if (place !== 'placeholder' || name === '' || written.includes(placeholder)) return [];
    return { param, message: `Write ${quote(placeholder)} in the URL, a fixed query parameter or the body.` };
  });
}
