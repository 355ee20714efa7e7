import { fieldNamesField, optionalFieldsField } from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'split_out',
  title: 'Split Out',
  description: 'Turns a list inside an item into one item for each element.',
  gives:
    "An item for each element, under the list's name or one that you give. With no such name and no other fields kept, an object becomes the item itself.",
  category: 'list',
  keywords: ['array', 'unnest', 'explode', 'flatten', 'iterate', 'item lists'],
  icon: 'Ungroup',
  order: 220,
  fields: {
    field: {
      kind: 'text',
      label: 'Field to split',
      holds: 'names',
      required: true,
      placeholder: 'order.lines',
      help: 'Several, with commas between them, are split side by side.',
    },
    include: {
      kind: 'select',
      label: 'Other fields to keep',
      options: { none: 'None', all: 'All', selected: 'Only those named', except: 'All but those named' },
    },
    fields: { ...fieldNamesField, showWhen: { include: ['selected', 'except'] } },
    into: {
      kind: 'text',
      label: 'Put each element in',
      help: 'Left empty, it takes the place of the list. An object with no other fields beside it becomes the item.',
    },
    optionalFields: optionalFieldsField,
    keepNull: {
      kind: 'boolean',
      minor: true,
      label: 'Tell null from missing',
      help: 'A null in place of the list then gives an item, and a list that has run out leaves its field out.',
    },
    spreadLists: {
      kind: 'boolean',
      rare: true,
      label: 'An element that is a list becomes fields 0, 1, …',
      showWhen: { include: ['none'] },
    },
    nest: {
      kind: 'boolean',
      minor: true,
      label: 'Nest dotted names in the result',
      default: true,
      help: 'Turned off, a name such as order.lines becomes one field of that whole name.',
    },
  },
  effect: () => 'none',
  summary: ({ field }) => String(field) || 'No field yet',
});
