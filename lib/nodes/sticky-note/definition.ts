import { defineNode } from '@/lib/node-kit/define-node';
import { NOTE_FIELDS, NOTE_TYPE } from '@/lib/node-kit/inert-nodes';

/** Stored as a node, so that it is moved, copied, merged and undone like one. With no ports, it never runs. */
export default defineNode({
  type: NOTE_TYPE,
  title: 'Sticky note',
  defaultName: 'Note',
  description: 'Explains a part of the workflow. It sits behind the nodes and never runs.',
  gives: 'Nothing, since it never runs.',
  category: 'flow',
  keywords: ['comment', 'annotation', 'documentation', 'group'],
  icon: 'StickyNote',
  inert: true,
  inputs: [],
  outputs: [],
  fields: NOTE_FIELDS,
  effect: () => 'none',
  summary: ({ text }) => String(text).trim().split('\n', 1)[0] || 'Empty note',
});
