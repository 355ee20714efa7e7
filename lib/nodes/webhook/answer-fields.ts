import type { Fields } from '@/lib/node-kit/fields';
import { headersField } from '../respond/headers';

const withoutRespondNode = { respond: ['immediately', 'last_node'] } as const;

export const answerFields = {
  respond: {
    kind: 'select',
    label: 'Answer',
    options: {
      immediately: 'At once',
      last_node: "With the last node's items",
      respond_node: 'By a Respond node',
    },
  },
  receipt: {
    kind: 'select',
    minor: true,
    label: 'Body of the answer',
    options: { run_id: "The run's id", text: 'A fixed text' },
    showWhen: { respond: ['immediately'] },
  },
  text: {
    kind: 'text',
    label: 'Text',
    multiline: true,
    showWhen: { respond: ['immediately'], receipt: ['text'] },
  },
  result: {
    kind: 'select',
    minor: true,
    label: 'Body of the answer',
    options: {
      items: 'The items',
      field: 'A field of the first item',
      file: 'A file of the first item',
      nothing: 'None',
    },
    showWhen: { respond: ['last_node'] },
  },
  firstItemOnly: {
    kind: 'boolean',
    label: 'Only the first item',
    help: 'Answers with an object in place of an array.',
    showWhen: { respond: ['last_node'], result: ['items'] },
  },
  resultName: {
    kind: 'text',
    label: 'Its name',
    required: true,
    default: 'data',
    showWhen: { respond: ['last_node'], result: ['field', 'file'] },
  },
  status: {
    kind: 'number',
    minor: true,
    label: 'Status',
    default: 0,
    min: 0,
    max: 599,
    help: '0 is the usual one: 202 at once, or else 200.',
    showWhen: withoutRespondNode,
  },
  headers: { ...headersField, minor: true, label: 'Headers of the answer' },
  timeoutSeconds: {
    kind: 'number',
    minor: true,
    label: 'Time limit in seconds',
    required: true,
    default: 30,
    min: 1,
    max: 300,
    help: 'After this the caller gets a 504, and the run goes on.',
    showWhen: { respond: ['last_node', 'respond_node'] },
  },
} as const satisfies Fields;
