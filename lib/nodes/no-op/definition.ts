import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'no_op',
  title: 'No-op',
  description: 'Passes its items on unchanged, to mark an end or a meeting point.',
  gives: 'Each item unchanged.',
  category: 'flow',
  keywords: ['nothing', 'noop', 'pass', 'placeholder', 'no operation', 'do nothing'],
  icon: 'ArrowRight',
  order: 360,
  fields: {},
  effect: () => 'none',
  summary: () => 'Does nothing',
});
