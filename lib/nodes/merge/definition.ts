import type { JsonObject } from '@/lib/base/json';
import { optionalFieldsField } from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';
import { labelOf } from '@/lib/node-kit/fields';

const NUMBERS = Array.from({ length: 10 }, (_, index) => String(index + 1));
const INPUTS = NUMBERS.map((number) => `input${number}`);
const TAKE_MANY_INPUTS = ['append', 'by_position', 'choose', 'wait'];
const COMBINES = ['by_field', 'by_position', 'all_pairs'];

const OPERATIONS = {
  append: 'Append',
  by_field: 'Combine by field',
  by_position: 'Combine by position',
  all_pairs: 'Combine every pair',
  choose: 'Choose one input',
  wait: 'Wait, and give one empty item',
} as const;

export function inputsOf({ operation, inputCount }: { operation?: unknown; inputCount?: unknown }): string[] {
  return INPUTS.slice(0, (TAKE_MANY_INPUTS.includes(String(operation)) && Number(inputCount)) || 2);
}

export default defineNode({
  type: 'merge',
  title: 'Merge',
  description: 'Joins branches into one. It waits until each input has items, or can no longer get any.',
  gives: {
    append: "Each input's items in turn.",
    by_field: "An item with both inputs' fields for each match, or what you choose to keep.",
    by_position: "An item with all inputs' fields for each position.",
    all_pairs: "An item with both inputs' fields for each pair.",
    choose: "The chosen input's items.",
    wait: 'One empty item.',
  },
  category: 'flow',
  keywords: ['join', 'combine', 'append', 'union', 'zip', 'lookup', 'wait for both', 'compare datasets'],
  icon: 'Merge',
  order: 170,
  inputs: inputsOf({}),
  ports: (params) => ({ inputs: inputsOf(params) }),
  role: 'merge',
  fields: {
    operation: { kind: 'select', label: 'Operation', options: OPERATIONS },
    inputCount: {
      kind: 'select',
      label: 'Inputs',
      default: '2',
      options: NUMBERS.slice(1),
      showWhen: { operation: TAKE_MANY_INPUTS },
    },
    keys: {
      kind: 'list',
      label: 'Fields to match',
      rowLabel: 'Match',
      required: true,
      showWhen: { operation: ['by_field'] },
      fields: {
        field1: {
          kind: 'text',
          label: 'Field in input 1',
          holds: 'name',
          required: true,
          placeholder: 'customer.id',
        },
        field2: {
          kind: 'text',
          label: 'Field in input 2',
          holds: 'name',
          help: 'Leave it empty for the same name.',
        },
      },
    },
    keep: {
      kind: 'select',
      label: 'Keep',
      showWhen: { operation: ['by_field'] },
      options: {
        matches: 'Matches',
        all_of_1: 'Matches, and the rest of input 1',
        all_of_2: 'Matches, and the rest of input 2',
        everything: 'Matches, and the rest of both',
        matched_1: 'Items of input 1 with a match',
        matched_2: 'Items of input 2 with a match',
        unmatched: 'Items with no match',
        unmatched_1: 'Items of input 1 with no match',
        unmatched_2: 'Items of input 2 with no match',
      },
    },
    compare: {
      kind: 'select',
      minor: true,
      label: 'Fields match when they are',
      showWhen: { operation: ['by_field'] },
      options: {
        equal: 'Equal, as in If: 1 matches "1"',
        identical: 'Equal, in type too',
        text: 'The same as text',
        alike: 'Alike: also 1 and true, or null and ""',
      },
    },
    optionalFields: { ...optionalFieldsField, showWhen: { operation: ['by_field'] } },
    firstMatchOnly: {
      kind: 'boolean',
      minor: true,
      label: 'Take only the first match in input 2',
      showWhen: { operation: ['by_field'] },
    },
    matchNull: {
      kind: 'boolean',
      minor: true,
      label: 'Null matches null',
      showWhen: { operation: ['by_field'] },
    },
    dropKeys: {
      kind: 'boolean',
      rare: true,
      label: "Leave input 2's matched fields out of a pair",
      help: 'Nested ones stay.',
      showWhen: { operation: ['by_field'] },
    },
    sourceField: {
      kind: 'text',
      minor: true,
      label: "Put the input's name in",
      help: 'A field that then holds input1 or input2.',
      showWhen: { operation: ['by_field'], keep: ['unmatched'] },
    },
    keepUnpaired: {
      kind: 'boolean',
      label: 'Keep items with no partner',
      showWhen: { operation: ['by_position'] },
    },
    dropUnpaired: {
      kind: 'boolean',
      minor: true,
      label: 'Leave out items with no partner',
      help: 'Otherwise inputs of different lengths fail the step.',
      showWhen: { operation: ['by_position'], keepUnpaired: [false] },
    },
    passAlone: {
      kind: 'boolean',
      minor: true,
      label: 'Go on when an input has no items',
      showWhen: { operation: ['by_position', 'choose', 'wait'] },
    },
    lead: {
      kind: 'boolean',
      minor: true,
      label: 'Give one item for each of input 1',
      help: 'In its order, with or without a partner. Of several matches the last is taken, and an item that lacks the field is left out.',
      showWhen: { operation: ['by_field', 'by_position'] },
    },
    prefer: {
      kind: 'select',
      minor: true,
      label: 'When a field is in both',
      showWhen: { operation: COMBINES },
      options: {
        last: 'The later input wins',
        first: 'The earlier input wins',
        chosen: 'One input wins, then the later',
        suffix: "Keep all: add the input's number to every name",
        suffix_and_last: "The same, and keep the last input's names too",
      },
    },
    winner: {
      kind: 'select',
      label: 'Input that wins',
      default: '1',
      options: NUMBERS,
      showWhen: { operation: COMBINES, prefer: ['chosen'] },
    },
    skipBlank: {
      kind: 'boolean',
      rare: true,
      label: 'Null and empty text never win',
      showWhen: { operation: COMBINES },
    },
    plainAlone: {
      kind: 'boolean',
      rare: true,
      label: 'With an input empty, add no numbers or input names',
      showWhen: { operation: ['by_field', 'by_position'] },
    },
    deep: {
      kind: 'boolean',
      minor: true,
      label: 'Combine nested objects and lists too',
      showWhen: { operation: COMBINES },
    },
    keepLists: {
      kind: 'boolean',
      rare: true,
      label: 'An object never wins over a list',
      showWhen: { operation: COMBINES, deep: [true] },
    },
    chosen: {
      kind: 'select',
      label: 'Input to pass on',
      help: 'It is passed on only when every input has items.',
      default: '1',
      options: NUMBERS,
      showWhen: { operation: ['choose'] },
    },
  },
  effect: () => 'none',
  summary: ({ operation, chosen }: JsonObject) =>
    operation === 'choose' ? `Choose input ${chosen}` : (labelOf(OPERATIONS, operation) ?? ''),
  check: (params) =>
    params.operation === 'choose' && Number(params.chosen) > inputsOf(params).length
      ? [{ param: 'chosen', message: `There is no input ${params.chosen}. Choose another, or add inputs.` }]
      : [],
});
