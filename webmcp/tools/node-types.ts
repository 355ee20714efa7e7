import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import type { Data } from '@/lib/base/terms/tools';
import { plural, quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { requireOperation } from '@/lib/node-kit/define-node';
import { defaultOf, type Field, type Fields, optionValues } from '@/lib/node-kit/fields';
import { searchNodes } from '@/lib/node-kit/search/search-nodes';
import { type Answer, fromOffset, RESULT_BUDGET } from '../result';
import { offset, text } from './arguments';
import { defineCanvasTool } from './canvas-tool';
import { describeOutput } from './node-brief';
import { listAll, listInBrief, listMatches, type Wanted } from './node-lists';

const MAX_TYPES = 20;

export const nodeTypes = defineCanvasTool({
  name: 'fg_canvas_node_types',
  title: 'List node types',
  description:
    "Finds node types, with their parameters and what they give. With no arguments, names them all. In params, * is required, the first option is the default, and a(b) means that option a takes b. Text, number and JSON values take {{ JavaScript }}, with $json, $input, $('Node').item, $now and Luxon; one lone expression keeps its type. Field names are plain: customer.id. With portsVary, parameters add ports.",
  gives:
    '`types[{type, title, operations}]`, and first `ids`; with query, the best rows also as with types; with types, `types[{type, operation?, inputs?, outputs?, portsVary?, params, gives}]`; with type, `inputs, outputs, portsVary?, gives, params`; `note?`',
  input: z.strictObject({
    query: text('All that you need, in words: "webhook, sum by customer, send a slack message".').optional(),
    type: text('One type id: every parameter in full.').optional(),
    types: z
      .array(z.string().max(100))
      .min(1)
      .max(MAX_TYPES)
      .optional()
      .describe('Ids, such as if or slack.list_messages. About four fit a result.'),
    operation: text('With type: only this operation.').optional(),
    offset,
  }),
  effect: 'read',
  returnsUserText: false,
  activity: ({ query, type, types }) => {
    if (types) return `Look up ${plural(types.length, 'node type')}`;
    if (type) return `Look up the node type ${quote(type)}`;
    return query ? `Search the node types for ${quote(query)}` : 'List the node types';
  },
  async run({ query = '', type, types, operation, offset }) {
    if (types) {
      if (query || type !== undefined || operation !== undefined)
        throw new AppError('INVALID_INPUT', 'types goes without query, type and operation.');
      return listInBrief(await Promise.all(types.map((id) => lookUp(id))), offset);
    }
    if (type !== undefined) return inFull(await lookUp(type, operation), offset);
    return query.trim() ? listMatches(catalogue, query, offset) : listAll(catalogue, offset);
  },
});

/** `id` is a type, or a type and its operation with a dot between. */
async function lookUp(id: string, named?: string): Promise<Wanted> {
  const [type = '', dotted] = id.split(/\.(.*)/);
  await catalogue.load([{ type }]);
  const definition = catalogue.definitionOf(type);
  if (!definition) {
    const { best, others } = searchNodes(catalogue.entries, id);
    const near = [...new Set([...best, ...others].map(({ entry }) => entry.type))].slice(0, 3);
    const advice =
      near.length > 0 ? `Nearest: ${near.join(', ')}.` : 'With no arguments, this names every type.';
    throw new AppError('NOT_FOUND', `No node type ${quote(type)}. ${advice}`);
  }
  const operation = named ?? dotted;
  if (operation !== undefined) requireOperation(definition, operation);
  return { definition, operation };
}

function inFull({ definition, operation }: Wanted, offset = 0): Answer {
  const { type, title, description, inputs, outputs, ports, fields } = definition;
  const applies = ({ showWhen }: Field) => !operation || (showWhen?.operation?.includes(operation) ?? true);
  // Later pages need their room for the long rows.
  const gives = offset === 0 ? describeOutput(definition, operation) : undefined;
  return {
    data: { type, title, description, inputs, outputs, portsVary: ports ? true : undefined, gives },
    ...fromOffset({ params: describeFields(fields, applies).flatMap(spreadLongRow) }, offset),
  };
}

/** The rest of a result is the node's own description. */
const LONGEST_ROW = RESULT_BUDGET - 350;

/** A row that no result could hold is listed field by field, by the paths that set them in the first row. */
function spreadLongRow(param: Data): Data[] {
  const { row, ...list } = param;
  if (!Array.isArray(row) || JSON.stringify(row).length <= LONGEST_ROW) return [param];
  return [list, ...row.map((cell) => ({ ...cell, name: `${list.name}.0.${cell.name}` }))];
}

function describeFields(fields: Fields, applies: (field: Field) => boolean = () => true): Data[] {
  return Object.entries(fields)
    .filter(([, field]) => applies(field))
    .map(([name, field]) => ({
      name,
      kind: field.kind,
      holds: field.kind === 'text' ? field.holds : undefined,
      required: field.required,
      secret: field.secret,
      default: defaultOf(field),
      range: field.kind === 'number' ? [field.min, field.max] : undefined,
      options: field.kind === 'select' ? optionValues(field) : undefined,
      row: field.kind === 'list' ? describeFields(field.fields) : undefined,
      when: field.showWhen,
      help: field.help,
    }));
}
