import { defineNode } from '@/lib/node-kit/define-node';
import { conditionsField, describeConditions, ignoreCaseField, matchField, unsureField } from './conditions';

export default defineNode({
  type: 'if',
  title: 'If',
  description: 'Sends each item to the true or the false output.',
  gives: 'Each item unchanged.',
  category: 'flow',
  keywords: ['condition', 'branch', 'compare', 'else'],
  icon: 'Split',
  order: 150,
  outputs: ['true', 'false'],
  fields: {
    conditions: conditionsField,
    match: matchField,
    ignoreCase: ignoreCaseField,
    unsureIsUnmet: unsureField,
  },
  effect: () => 'none',
  summary: describeConditions,
});
