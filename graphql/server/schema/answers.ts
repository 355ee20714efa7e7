import { getStepAnswer, type ShownAnswer } from '@/lib/services/runs/answers';
import { builder, objectType } from './builder';
import { Run } from './runs';

export const AnswerType = objectType<ShownAnswer>('Answer', {
  description: "What a webhook's caller is sent.",
  fields: (t) => ({
    status: t.exposeInt('status'),
    headers: t.expose('headers', { type: 'JSON' }),
    body: t.expose('body', {
      type: 'JSON',
      nullable: true,
      description: 'JSON as its value, and anything else as text. Null for a file, or more than 100 KB.',
    }),
    size: t.exposeFloat('size', { description: 'Of the body, in bytes.' }),
  }),
});

builder.objectField(Run, 'answer', (t) =>
  t.field({
    type: AnswerType,
    nullable: true,
    description: "What a Respond step, or node, answered. Null unless it gave the run's first answer.",
    args: { step: t.arg.int(), node: t.arg.string() },
    resolve: ({ id }, args, context) => getStepAnswer(context, { id, ...args }),
  }),
);
