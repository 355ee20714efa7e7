import { defineNode } from '@/lib/node-kit/define-node';
import { labelOf } from '@/lib/node-kit/fields';

const RESULTS = {
  only_item: 'The only item',
  first_item: 'The first item',
  all_items: 'All items, as a list',
} as const;

export default defineNode({
  type: 'app_result',
  version: 2,
  upgrades: { 2: (params) => ({ returns: 'first_item', ...params }) },
  title: 'Tool Result',
  description:
    'Gives the caller of a Tool or MCP trigger its result. Without one, a tool returns the items of the last node that ran.',
  gives: 'One item: {result}.',
  category: 'app',
  keywords: ['app', 'agent', 'mcp', 'return', 'answer'],
  icon: 'CornerDownLeft',
  order: 480,
  fields: { returns: { kind: 'select', label: 'Return', options: RESULTS } },
  effect: () => 'none',
  summary: ({ returns }) => labelOf(RESULTS, returns) ?? '',
});
