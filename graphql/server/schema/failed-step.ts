import type { ResolvedParams } from '@/lib/engine/preview/resolve-params';
import { type FailedStep, getFailedStep, type ItemOrigin } from '@/lib/services/runs/failed-step';
import { builder, objectType } from './builder';
import { Run, Step } from './runs';

const Origin = objectType<ItemOrigin>('ItemOrigin', (t) => ({
  step: t.exposeInt('step'),
  nodeName: t.exposeString('nodeName'),
  fields: t.exposeStringList('fields', {
    description: 'The dotted names of the fields that the item had there, but for those of a later origin.',
  }),
}));

const Params = objectType<ResolvedParams>('ResolvedParams', {
  description: "A step's parameters, worked out again for one item, with no secret.",
  fields: (t) => ({
    values: t.expose('values', { type: 'JSON', description: 'Those that differ from their defaults.' }),
    expressions: t.expose('expressions', { type: 'JSON', description: 'As written, by dotted path.' }),
    unresolved: t.exposeStringList('unresolved', {
      description:
        'The paths that stand in values as written: they fail, or read a variable that has changed or that only editors see.',
    }),
  }),
});

const FailedStepType = objectType<FailedStep>('FailedStep', (t) => ({
  step: t.expose('step', { type: Step }),
  itemIndex: t.exposeInt('itemIndex', {
    nullable: true,
    description: 'From 0. Null when the step failed for its items as a whole, and item is then the first.',
  }),
  itemCount: t.exposeInt('itemCount'),
  item: t.expose('item', { type: 'JSON', nullable: true, description: 'Null when the step had no input.' }),
  origins: t.expose('origins', {
    type: [Origin],
    description: 'The step that sent the item, then earlier ones where it had other fields.',
  }),
  params: t.expose('params', {
    type: Params,
    nullable: true,
    description: 'Null for a key that cannot read workflows.',
  }),
}));

builder.objectField(Run, 'failedStep', (t) =>
  t.field({
    type: FailedStepType,
    nullable: true,
    description: 'What the step that failed the run was working on.',
    resolve: ({ id }, _, context) => getFailedStep(context, { id }),
  }),
);
