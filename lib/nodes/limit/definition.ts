import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'limit',
  title: 'Limit',
  description: 'Keeps only the first or the last items.',
  gives: 'The kept items, unchanged.',
  category: 'list',
  keywords: ['top', 'head', 'tail', 'take', 'skip', 'slice', 'item lists', 'first'],
  icon: 'ListEnd',
  order: 250,
  fields: {
    count: { kind: 'number', label: 'Items to keep', default: 1, min: 0, max: 1_000_000 },
    keep: { kind: 'select', label: 'Keep', options: { first: 'The first items', last: 'The last items' } },
    skip: {
      kind: 'number',
      label: 'Items to skip',
      default: 0,
      min: 0,
      max: 1_000_000,
      help: 'Counted from the same end.',
    },
  },
  effect: () => 'none',
  summary: ({ count, keep }) => `${keep === 'last' ? 'Last' : 'First'} ${count}`,
});
