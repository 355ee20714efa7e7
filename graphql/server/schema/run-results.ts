import { findMissingFields, type MissingField } from '@/lib/services/runs/missing-fields';
import { getRunResult, getTestAnswer, type RunResult } from '@/lib/services/runs/result';
import { AnswerType } from './answers';
import { builder, objectType } from './builder';
import { Run } from './runs';

const Result = objectType<RunResult>('RunResult', {
  description: 'What a run gives to a webhook or a workflow that waits for it.',
  fields: (t) => ({
    node: t.exposeString('node', { nullable: true, description: 'The one that ran last.' }),
    total: t.exposeInt('total'),
    items: t.expose('items', { type: 'JSON' }),
  }),
});

builder.objectFields(Run, (t) => ({
  result: t.field({
    type: Result,
    nullable: true,
    description: 'Null unless it has succeeded.',
    args: { limit: t.arg.int() },
    resolve: ({ id }, args, context) => getRunResult(context, { id, ...args }),
  }),
  testAnswer: t.field({
    type: AnswerType,
    nullable: true,
    description: 'In a test that starts at a webhook: what its caller would get, once that is known.',
    extensions: { permission: 'workflow:read' },
    resolve: ({ id }, _, context) => getTestAnswer(context, { id }),
  }),
}));

const Missing = objectType<MissingField>('MissingField', (t) => ({
  node: t.exposeString('node'),
  param: t.exposeString('param'),
  message: t.exposeString('message'),
}));

builder.queryField('missingFields', (t) =>
  t.service(findMissingFields, [Missing], {
    description:
      "The fields that these nodes' expressions name, and that their known input lacks. It has no effect.",
    args: {
      document: t.arg({ type: 'WorkflowDocument', required: true }),
      nodes: t.arg.stringList({ required: true }),
      workflowId: t.arg.id(),
      environment: t.arg.string(),
    },
  }),
);
