import {
  fieldNameField,
  fieldNamesField,
  forOperations,
  intoField,
  joinColumn,
  optionalFieldsField,
} from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'aggregate',
  version: 2,
  upgrades: { 2: (params) => ({ keepMissing: false, ...params }) },
  title: 'Aggregate',
  description: 'Gathers all items into one that holds lists.',
  gives: {
    fields: 'One item, with a list for each field, under the last part of its name, or one that you give.',
    items: 'One item: {data: [the items]} or a field that you name.',
  },
  category: 'list',
  keywords: ['collect', 'combine', 'array', 'gather', 'item lists'],
  icon: 'Group',
  order: 230,
  fields: {
    operation: {
      kind: 'select',
      label: 'Operation',
      options: { fields: 'Make a list for each field', items: 'Make one list of whole items' },
    },
    ...forOperations(['fields'], {
      lists: {
        kind: 'list',
        label: 'Lists',
        rowLabel: 'List',
        required: true,
        fields: {
          field: fieldNameField,
          into: {
            kind: 'text',
            label: 'Put the list in',
            help: "Left empty, the last part of the field's name.",
          },
        },
      },
      flatten: { kind: 'boolean', label: 'Join values that are lists into one' },
      keepMissing: {
        kind: 'boolean',
        minor: true,
        label: 'Keep missing and null values, as null',
        default: true,
        help: 'So that each item has the same place in every list.',
      },
      optionalFields: optionalFieldsField,
    }),
    ...forOperations(['items'], {
      into: { ...intoField, label: 'Put the list in' },
      include: {
        kind: 'select',
        label: 'Fields to keep',
        options: { all: 'All', selected: 'Only those named', except: 'All but those named' },
      },
      fields: { ...fieldNamesField, showWhen: { include: ['selected', 'except'] } },
    }),
    compact: {
      kind: 'boolean',
      rare: true,
      label: 'Leave out empty parts',
      help: 'The nulls in a value that is a list, or a whole item that is left with no fields.',
    },
    keepFiles: { kind: 'boolean', minor: true, label: 'Gather the files too' },
    countFiles: {
      kind: 'boolean',
      rare: true,
      label: 'Number repeated file keys from 1',
      help: "Otherwise a repeated key gets its item's number.",
      showWhen: { keepFiles: [true] },
    },
  },
  effect: () => 'none',
  summary: ({ operation, lists, into }) =>
    operation === 'items' ? `All items into ${into}` : joinColumn(lists, 'field'),
});
