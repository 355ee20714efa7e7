import { plural } from '@/lib/base/text';
import { DONE_OUTPUT, defineNode, LOOP_OUTPUT, MAIN_PORT, NEXT_INPUT } from '@/lib/node-kit/define-node';
import { isTemplate } from '@/lib/node-kit/expressions/template';

export default defineNode({
  type: 'loop',
  title: 'Loop',
  description:
    'Hands out the items on "loop", a batch each round. What comes back to "next" goes out on "done" at the end.',
  gives: 'On loop, a batch of the items. On done, all that came back to next.',
  category: 'flow',
  keywords: ['batch', 'split in batches', 'for each', 'iterate', 'repeat', 'chunk', 'loop over items'],
  icon: 'Repeat',
  order: 180,
  inputs: [MAIN_PORT, NEXT_INPUT],
  outputs: [DONE_OUTPUT, LOOP_OUTPUT],
  role: 'loop',
  fields: {
    batchSize: { kind: 'number', label: 'Items per round', required: true, default: 1, min: 1, max: 250_000 },
  },
  effect: () => 'none',
  summary: ({ batchSize }) =>
    isTemplate(batchSize)
      ? 'In batches of a computed size'
      : `${plural(Number(batchSize), 'item')} per round`,
});
