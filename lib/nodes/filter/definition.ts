import { defineNode } from '@/lib/node-kit/define-node';
import {
  conditionsField,
  describeConditions,
  ignoreCaseField,
  matchField,
  unsureField,
} from '../if/conditions';

export default defineNode({
  type: 'filter',
  title: 'Filter',
  description: 'Keeps the items that meet your conditions.',
  gives: 'Each item unchanged, on kept or discarded.',
  category: 'list',
  keywords: ['where', 'condition', 'keep', 'discard', 'remove'],
  icon: 'Funnel',
  order: 210,
  outputs: ['kept', 'discarded'],
  discards: 'discarded',
  fields: {
    conditions: conditionsField,
    match: { ...matchField, label: 'Keep when' },
    ignoreCase: ignoreCaseField,
    unsureIsUnmet: unsureField,
  },
  effect: () => 'none',
  summary: describeConditions,
});
