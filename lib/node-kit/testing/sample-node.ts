import { defineNode, MAIN_PORT } from '../define-node';

/** The least that a definition needs, with these changes. */
export const sampleNode = (changes) =>
  defineNode({
    type: 'sample',
    version: 1,
    title: 'Sample',
    description: 'Does nothing.',
    gives: 'Nothing.',
    category: 'data',
    keywords: [],
    icon: 'Box',
    inputs: [MAIN_PORT],
    outputs: [MAIN_PORT],
    fields: {},
    effect: () => 'none',
    summary: () => '',
    ...changes,
  });
