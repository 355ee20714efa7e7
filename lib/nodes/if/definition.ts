import { defineNode, MAIN_PORT } from '../define-node';
import { conditionsField, describeCondition } from './conditions';

export const ifNode = defineNode({
  type: 'if',
  version: 1,
  title: 'If',
  description: 'Sends each item to the true or the false output.',
  category: 'flow',
  keywords: ['condition', 'branch', 'compare', 'else'],
  inputs: [MAIN_PORT],
  outputs: ['true', 'false'],
  fields: {
    conditions: conditionsField,
    match: {
      kind: 'select',
      label: 'True when',
      default: 'all',
      options: [
        { value: 'all', label: 'All conditions hold' },
        { value: 'any', label: 'Any condition holds' },
      ],
    },
    ignoreCase: { kind: 'boolean', label: 'Ignore upper and lower case', default: false },
  },
  effect: () => 'none',
  summary: ({ conditions, match }) =>
    Array.isArray(conditions) && conditions.length > 0
      ? conditions.map(describeCondition).join(match === 'any' ? ' or ' : ' and ')
      : 'No conditions yet',
});
