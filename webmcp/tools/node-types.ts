import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import type { Data } from '@/lib/base/terms/tools';
import { plural, quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { searchCatalogue } from '@/lib/node-kit/catalogue';
import { requireOperation } from '@/lib/node-kit/define-node';
import { defaultOf, type Field, type Fields, optionValues } from '@/lib/node-kit/fields';
import { requireDefinition } from '@/lib/workflow/nodes';
import { fromOffset, RESULT_BUDGET } from '../result';
import { offset, text } from './arguments';
import { defineCanvasTool } from './canvas-tool';
import { inBrief } from './node-brief';

const MAX_TYPES = 20;

export const nodeTypes = defineCanvasTool({
  name: 'fg_canvas_node_types',
  title: 'List node types',
  description:
    "Lists the types of node. With type, gives its ports and parameters. Parameters of kind text, number, value and json take {{ JavaScript }}, with $json, $input, $('Node').item, $now and Luxon; a value that is one expression keeps its type. One with holds takes plain field names, such as customer.id. A list is an array of rows. With portsVary, parameters add ports: a switch has an output for each rule.",
  gives:
    '`types[{type, title, operations}]`; with type, `inputs, outputs, portsVary?, params`; with types, `types[{type, inputs?, outputs?, portsVary?, params}]`',
  input: z.strictObject({
    query: text('Words to search the catalogue for.').optional(),
    type: text('A type id, such as http_request.').optional(),
    types: z
      .array(z.string().max(100))
      .min(1)
      .max(MAX_TYPES)
      .optional()
      .describe(
        'Several type ids: gives their usual parameters in brief. * marks a required one, and the first option is the default. type gives them all.',
      ),
    operation: text('With type: leaves out the parameters of its other operations.').optional(),
    offset,
  }),
  effect: 'read',
  returnsUserText: false,
  activity: ({ type, types }) => {
    if (types) return `Look up ${plural(types.length, 'node type')}`;
    return type ? `Look up the node type ${quote(type)}` : 'List the node types';
  },
  async run({ query = '', type, types: wanted, operation, offset }) {
    if (wanted) {
      if (query || type !== undefined || operation !== undefined)
        throw new AppError('INVALID_INPUT', 'types goes without query, type and operation.');
      await catalogue.load(wanted.map((each) => ({ type: each })));
      return fromOffset({ types: wanted.map((each) => inBrief(requireDefinition(catalogue, each))) }, offset);
    }
    if (type === undefined) {
      const types = searchCatalogue(catalogue, query).map((each) => ({
        type: each.type,
        title: each.title,
        operations: each.operations.map(({ value }) => value),
      }));
      return fromOffset({ types }, offset);
    }
    await catalogue.load([{ type }]);
    const definition = requireDefinition(catalogue, type);
    if (operation !== undefined) requireOperation(definition, operation);
    const { title, description, inputs, outputs, fields } = definition;
    const applies = ({ showWhen }: Field) => !operation || (showWhen?.operation?.includes(operation) ?? true);
    return {
      data: { type, title, description, inputs, outputs, portsVary: definition.ports ? true : undefined },
      ...fromOffset({ params: describeFields(fields, applies).flatMap(spreadLongRow) }, offset),
    };
  },
});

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
