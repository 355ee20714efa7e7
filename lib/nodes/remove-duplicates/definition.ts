import { fieldNamesField } from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';
import { ignoreCaseField } from '../if/conditions';

export default defineNode({
  type: 'remove_duplicates',
  title: 'Remove Duplicates',
  description: 'Keeps one of each set of equal items in the batch.',
  gives: 'One item of each set of equal ones.',
  category: 'list',
  keywords: ['unique', 'distinct', 'dedupe', 'deduplicate', 'item lists', 'duplicate'],
  icon: 'CopyMinus',
  order: 260,
  fields: {
    compare: {
      kind: 'select',
      label: 'Compare',
      options: { all: 'All fields', selected: 'Only the fields named', except: 'All but the fields named' },
    },
    fields: { ...fieldNamesField, showWhen: { compare: ['selected', 'except'] } },
    keep: {
      kind: 'select',
      label: 'Keep',
      options: { first: 'The first of each', last: 'The last of each' },
    },
    ignoreCase: ignoreCaseField,
    byLeaves: {
      kind: 'boolean',
      rare: true,
      label: 'Compare only the innermost values, by their dotted names',
      help: 'With fields named, the first item decides which others are compared, and each must be named in full.',
      showWhen: { compare: ['all', 'except'] },
    },
    keepInput: {
      kind: 'boolean',
      label: 'Keep the fields that are not compared',
      default: true,
      showWhen: { compare: ['selected', 'except'] },
    },
  },
  effect: () => 'none',
  summary: ({ compare, fields }) => {
    if (compare === 'all') return 'By all fields';
    return compare === 'selected' ? `By ${fields}` : `Ignoring ${fields}`;
  },
});
