import { MISS_OUTCOMES, MOST_MISSES_COUNTED } from '@/lib/base/terms/statuses';
import {
  getTestListener,
  listenForTestEvent,
  stopListening,
  type TestListener,
} from '@/lib/services/triggers/listen';
import { getWebhookRefusal, listTriggers, type TriggerRecord } from '@/lib/services/triggers/read';
import { builder, idArg, objectType, originOf } from './builder';
import { Workflow } from './workflows';

const MissOutcome = builder.enumType('MissOutcome', { values: MISS_OUTCOMES });

export const MissType = objectType<NonNullable<TriggerRecord['lastMiss']>>('TriggerMiss', {
  description:
    'Times when Flowgrid was not running, when the run allowance REFUSED a run, or when a schedule WAITED for its last run.',
  fields: (t) => ({
    count: t.exposeInt('count', { description: `Downtime is counted up to ${MOST_MISSES_COUNTED}.` }),
    since: t.expose('since', { type: 'DateTime' }),
    outcome: t.expose('outcome', { type: MissOutcome }),
  }),
});

type Health = NonNullable<TriggerRecord['health']>;

export const FailureType = objectType<NonNullable<Health['failure']>>('TriggerFailure', {
  description: 'The checks that have failed in a row. Each is followed by a longer wait.',
  fields: (t) => ({
    message: t.exposeString('message', { description: "The last one's cause." }),
    count: t.exposeInt('count'),
    since: t.expose('since', { type: 'DateTime' }),
  }),
});

const HealthKind = builder.enumType('TriggerHealthKind', { values: ['POLLING', 'SUBSCRIPTION'] as const });

const HealthType = objectType<Health>('TriggerHealth', {
  description: 'A check is a poll, or a try at making or renewing a subscription.',
  fields: (t) => ({
    kind: t.expose('kind', { type: HealthKind }),
    lastCheckAt: t.expose('checkedAt', { type: 'DateTime', nullable: true }),
    nextCheckAt: t.expose('dueAt', { type: 'DateTime', nullable: true }),
    failure: t.expose('failure', { type: FailureType, nullable: true }),
  }),
});

const Trigger = objectType<TriggerRecord>('Trigger', {
  description: 'A node of an active version that starts runs by itself.',
  fields: (t) => ({
    nodeId: t.exposeID('nodeId'),
    nodeName: t.exposeString('nodeName'),
    nodeType: t.exposeString('nodeType'),
    summary: t.exposeString('summary'),
    url: t.string({
      nullable: true,
      description: "A webhook's, or where MCP clients find a tool.",
      resolve: ({ address }, _, context) => address && originOf(context) + address,
    }),
    nextAt: t.expose('dueAt', { type: 'DateTime', nullable: true, description: "A schedule's next time." }),
    waitingSince: t.field({
      type: 'DateTime',
      nullable: true,
      description: "A schedule's time that has come, while it waits for its last run.",
      resolve: ({ overdue }) => overdue && new Date(overdue.scheduledFor),
    }),
    health: t.expose('health', {
      type: HealthType,
      nullable: true,
      description: 'For one that polls, or subscribes at a service.',
    }),
    lastMiss: t.expose('lastMiss', { type: MissType, nullable: true }),
  }),
});

builder.objectField(Workflow, 'triggers', (t) =>
  t.field({
    type: [Trigger],
    description: 'Those of the version that is active in an environment; by default production.',
    args: { environment: t.arg.string() },
    resolve: ({ id }, { environment }, context) => listTriggers(context, { id, environment }),
  }),
);

const Listener = objectType<TestListener>('TestListener', (t) => ({
  id: t.exposeID('id'),
  expiresAt: t.expose('expiresAt', { type: 'DateTime' }),
  isListening: t.boolean({ resolve: ({ runId, expiresAt }) => runId === null && expiresAt > new Date() }),
  runId: t.exposeID('runId', { nullable: true, description: 'The test run, once the request has come.' }),
}));

builder.queryFields((t) => ({
  webhookOrigin: t.string({
    description: "What every webhook's URL starts with.",
    async resolve(_, __, context) {
      await context.actor();
      return originOf(context);
    },
  }),
  webhookRefusal: t.service(getWebhookRefusal, 'String', {
    nullable: true,
    description: "Why the document's webhook paths would be refused at activation, or null.",
    args: {
      workflowId: t.arg.id(),
      document: t.arg({ type: 'WorkflowDocument', required: true }),
      environment: t.arg.string(),
    },
  }),
  testListener: t.service(getTestListener, Listener, { args: idArg }),
}));

builder.mutationFields((t) => {
  const id = t.arg.id({ required: true, description: "The workflow's." });
  return {
    listenForTestEvent: t.service(listenForTestEvent, Listener, {
      description: "Lets one request to a Webhook node's test URL run this document, with its real effects.",
      args: {
        id,
        document: t.arg({ type: 'WorkflowDocument', required: true }),
        nodeId: t.arg.id({ required: true }),
        environment: t.arg.string(),
      },
    }),
    stopListening: t.service(stopListening, 'ID', { args: { id } }),
  };
});
