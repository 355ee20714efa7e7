import { quote } from '@/lib/base/text';
import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'call_workflow',
  title: 'Call Workflow',
  description: "Runs another workflow's active version with these items, and gives its last step's output.",
  gives: "The items of the called run's result. If it does not wait, its own input.",
  category: 'flow',
  keywords: [
    'sub-workflow',
    'subworkflow',
    'execute',
    'child',
    'reuse',
    'execute workflow',
    'execute sub-workflow',
  ],
  icon: 'Workflow',
  order: 380,
  callsWorkflows: true,
  fields: {
    workflow: {
      kind: 'text',
      format: 'workflow',
      label: 'Workflow',
      required: true,
      help: 'The id of an active workflow that has a Workflow trigger.',
    },
    input: {
      kind: 'json',
      label: 'Send for each item',
      placeholder: '{ "id": {{ $json.id }} }',
      help: 'A JSON object. Left empty, the items are sent as they are.',
    },
    mode: {
      kind: 'select',
      label: 'Call',
      options: { all: 'Once, with all items', each: 'Once for each item' },
    },
    wait: {
      kind: 'boolean',
      label: 'Wait for its output',
      default: true,
      help: 'When off, the items pass on as soon as the run is queued.',
    },
  },
  storesWhatItReads: true,
  effect: () => 'write',
  summary: ({ mode, wait }) =>
    `${mode === 'each' ? 'For each item' : 'Once'}${wait ? '' : ', without waiting'}`,
  reaches: ({ workflow }) => `Whatever the workflow ${quote(String(workflow))} reaches`,
});
