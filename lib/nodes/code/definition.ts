import { plural } from '@/lib/base/text';
import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'code',
  title: 'Code',
  description: 'Runs your JavaScript in a sandbox with no network or files.',
  gives: 'The items returned.',
  category: 'data',
  keywords: ['javascript', 'script', 'function', 'js', 'function item'],
  icon: 'Code',
  order: 160,
  fields: {
    operation: {
      kind: 'select',
      label: 'Operation',
      options: { all: 'Run once for all items', each: 'Run once for each item' },
    },
    code: {
      kind: 'code',
      label: 'Code',
      required: true,
      default: 'return $input.all();',
      help: 'Return items, as [{ json: {…} }] or plain objects. Read $input.all(), or $json for each item.',
    },
  },
  effect: () => 'none',
  summary: ({ code }) => `${plural(String(code).trim().split('\n').length, 'line')} of JavaScript`,
});
