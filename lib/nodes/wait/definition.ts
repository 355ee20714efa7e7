import { isTemplate } from '@/lib/expressions/template';
import { plural } from '@/lib/text';
import { defineNode, MAIN_PORT } from '../define-node';

const ONE_YEAR_IN_SECONDS = 366 * 24 * 60 * 60;

export const waitNode = defineNode({
  type: 'wait',
  version: 1,
  title: 'Wait',
  description: 'Holds the items for a while, then passes them on. A restart does not lose the wait.',
  category: 'flow',
  keywords: ['delay', 'sleep', 'pause', 'timer'],
  inputs: [MAIN_PORT],
  outputs: [MAIN_PORT],
  fields: {
    seconds: {
      kind: 'number',
      label: 'Seconds',
      required: true,
      default: 5,
      min: 0,
      max: ONE_YEAR_IN_SECONDS,
    },
  },
  effect: () => 'none',
  summary: ({ seconds }) => (isTemplate(seconds) ? 'For a computed time' : plural(Number(seconds), 'second')),
});
