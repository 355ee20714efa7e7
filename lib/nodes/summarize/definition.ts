import { plural } from '@/lib/base/text';
import { fieldNameField, fieldNamesField, optionalFieldsField } from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';

const OF_A_FIELD = {
  sum: 'Sum',
  average: 'Average',
  median: 'Median',
  min: 'Minimum',
  max: 'Maximum',
  count: 'Count of values',
  count_unique: 'Count of different values',
  first: 'First value',
  last: 'Last value',
  list: 'List of values',
  join: 'Values joined as text',
} as const;

/** How a pivot table heads a field: `customer.lines[0]` as `customer_lines0`. */
export function flatName(name: string): string {
  return name.replace(/[[\]"]/g, '').replace(/[ .]/g, '_');
}

export default defineNode({
  type: 'summarize',
  title: 'Summarize',
  description: 'Counts, sums or averages the items, in groups if you like.',
  gives:
    'An item for each group, with its group fields and its summaries. Unless you name it, the sum of total is sum_total, and a count of items is count.',
  category: 'list',
  keywords: [
    'group by',
    'pivot',
    'total',
    'sum',
    'count',
    'average',
    'min',
    'max',
    'item lists',
    'statistics',
  ],
  icon: 'Sigma',
  order: 270,
  fields: {
    summaries: {
      kind: 'list',
      label: 'Summaries',
      rowLabel: 'Summary',
      required: true,
      fields: {
        method: {
          kind: 'select',
          label: 'Method',
          options: { ...OF_A_FIELD, count_items: 'Count of items' },
        },
        field: { ...fieldNameField, showWhen: { method: Object.keys(OF_A_FIELD) } },
        separator: { kind: 'text', label: 'Separator', default: ', ', showWhen: { method: ['join'] } },
        includeEmpty: {
          kind: 'boolean',
          minor: true,
          label: 'Include empty values',
          showWhen: { method: ['count', 'count_unique', 'first', 'last', 'list', 'join'] },
        },
        skipOthers: {
          kind: 'boolean',
          minor: true,
          label: 'Skip what is not a number, digits in text too',
          showWhen: { method: ['sum', 'average', 'median'] },
        },
        into: { kind: 'text', label: 'Put the result in', help: 'Left empty, a name such as sum_total.' },
      },
    },
    groupBy: { ...fieldNamesField, label: 'Group by', required: false, placeholder: 'country, plan' },
    skipUngrouped: { kind: 'boolean', minor: true, label: 'Leave out items with an empty group field' },
    asPivot: {
      kind: 'boolean',
      minor: true,
      label: 'Lay out as a pivot table',
      help: 'Groups that share their first fields stay together, and customer.name heads them as customer_name.',
    },
    optionalFields: optionalFieldsField,
    likeJavaScript: {
      kind: 'boolean',
      rare: true,
      label: 'Compare and join values as JavaScript does',
      help: 'The text 10 is then less than the text 9, and a missing value differs from null.',
    },
    groupAs: {
      kind: 'select',
      rare: true,
      label: 'Group by the values',
      options: { values: 'As they are', text: 'As text', keys: 'As text, whole numbers first and in order' },
    },
    oneItem: { kind: 'boolean', rare: true, label: 'Give one item, with a field for each group' },
  },
  effect: () => 'none',
  summary: ({ summaries, groupBy }) =>
    plural(Array.isArray(summaries) ? summaries.length : 0, 'figure') + (groupBy ? ` by ${groupBy}` : ''),
});
