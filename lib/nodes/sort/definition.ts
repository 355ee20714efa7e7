import { fieldNameField, forOperations, joinColumn, optionalFieldsField } from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'sort',
  title: 'Sort',
  description: 'Puts the items in order, or shuffles them.',
  gives: 'The same items, reordered.',
  category: 'list',
  keywords: ['reorder', 'ascending', 'descending', 'rank', 'shuffle', 'random', 'reverse', 'item lists'],
  icon: 'ArrowDownAZ',
  order: 240,
  fields: {
    operation: {
      kind: 'select',
      label: 'Operation',
      options: { fields: 'Sort by fields', reverse: 'Reverse', shuffle: 'Shuffle' },
    },
    ...forOperations(['fields'], {
      by: {
        kind: 'list',
        label: 'Sort by',
        rowLabel: 'Key',
        required: true,
        fields: {
          field: fieldNameField,
          order: {
            kind: 'select',
            label: 'Order',
            options: { ascending: 'Ascending', descending: 'Descending' },
          },
        },
      },
      compare: {
        kind: 'select',
        minor: true,
        label: 'Compare text',
        options: {
          natural: 'As numbers, dates or words',
          characters: 'By character code',
          javascript: "As JavaScript's < does, empty values too",
        },
        help: 'Upper and lower case count as the same.',
      },
      blanks: {
        kind: 'select',
        minor: true,
        label: 'Empty values',
        options: { last: 'Always come last', least: 'Count as the smallest' },
        showWhen: { compare: ['natural', 'characters'] },
      },
      optionalFields: optionalFieldsField,
    }),
  },
  effect: () => 'none',
  summary: ({ operation, by }) => {
    if (operation === 'fields') return joinColumn(by, 'field');
    return operation === 'reverse' ? 'Reverse' : 'Shuffle';
  },
});
