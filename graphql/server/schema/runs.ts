import { RUN_STATUSES, RUN_TRIGGERS, type RunStatus, STEP_STATUSES } from '@/lib/base/terms/statuses';
import type { ItemRange } from '@/lib/node-kit/items';
import type { StepError } from '@/lib/node-kit/step-failure';
import { runWorkflow, testWorkflow } from '@/lib/services/runs/control';
import { openFile, readFileInBase64 } from '@/lib/services/runs/files';
import { type FileInfo, type ItemPage, listItems } from '@/lib/services/runs/items';
import { type NodePreview, previewNode } from '@/lib/services/runs/preview';
import { countRuns, getRun, getRunDocument, listRuns } from '@/lib/services/runs/read';
import type { RunRecord, StepRecord } from '@/lib/services/runs/records';
import { listNodeTotals, listSteps, type NodeTotal } from '@/lib/services/runs/steps';
import type { FailedAttempt } from '@/lib/workflow/run';
import {
  builder,
  ChannelEnum,
  cursorArgs,
  cursorPageType,
  idArg,
  objectType,
  pageType,
  pagingArgs,
} from './builder';

export const RunStatusEnum = builder.enumType('RunStatus', { values: RUN_STATUSES });
const RunTriggerEnum = builder.enumType('RunTrigger', { values: RUN_TRIGGERS });
const StepStatus = builder.enumType('StepStatus', { values: STEP_STATUSES });
export const Side = builder.enumType('StepSide', { values: ['input', 'output'] as const });

const durationOf = ({ startedAt, endedAt }: { startedAt: Date; endedAt: Date | null }): number | null =>
  endedAt && endedAt.getTime() - startedAt.getTime();

const toPortCounts = (counts: Record<string, number>): ItemPage['ports'] =>
  Object.entries(counts).map(([port, count]) => ({ port, count }));

const PortCount = objectType<ItemPage['ports'][number]>('PortCount', (t) => ({
  port: t.exposeString('port'),
  count: t.exposeInt('count'),
}));

export const ItemFile = objectType<FileInfo>('ItemFile', {
  description: 'A file that an item carries. Run.filePath and Run.fileContent give its bytes.',
  fields: (t) => ({
    key: t.exposeString('key'),
    name: t.exposeString('name'),
    type: t.exposeString('type'),
    size: t.exposeFloat('size', { description: 'In bytes: a whole number, which may be too large for Int.' }),
  }),
});

const Item = objectType<ItemPage['items'][number]>('Item', (t) => ({
  json: t.expose('json', { type: 'JSON' }),
  files: t.expose('files', { type: [ItemFile] }),
  step: t.exposeInt('step', { nullable: true, description: 'Null in a preview.' }),
  port: t.exposeString('port'),
  index: t.exposeInt('index', { description: "Its place among the step's items on that port, from 0." }),
}));

const ItemPageType = pageType<ItemPage['items'][number], ItemPage>('ItemPage', Item);
builder.objectFields(ItemPageType, (t) => ({
  total: t.exposeInt('total'),
  ports: t.expose('ports', {
    type: [PortCount],
    description: 'Counts for every port, whichever was asked for.',
  }),
}));

const StepErrorType = objectType<StepError>('StepError', (t) => ({
  message: t.exposeString('message'),
  param: t.exposeString('param', { nullable: true }),
  itemIndex: t.exposeInt('itemIndex', { nullable: true }),
}));

const FailedAttemptType = objectType<FailedAttempt>('FailedAttempt', (t) => ({
  message: t.exposeString('message'),
  itemIndex: t.exposeInt('itemIndex', { nullable: true }),
  at: t.expose('at', { type: 'DateTime' }),
  startedAt: t.expose('startedAt', {
    type: 'DateTime',
    nullable: true,
    description: 'Null in runs that were stored without it.',
  }),
  retriedAt: t.expose('retriedAt', {
    type: 'DateTime',
    nullable: true,
    description: 'When the next try began, if one did.',
  }),
}));

const ItemRangeType = objectType<ItemRange>('ItemRange', {
  description: "Some of a step's input items, side by side.",
  fields: (t) => ({ first: t.exposeInt('first', { description: 'From 0.' }), count: t.exposeInt('count') }),
});

export const Step = objectType<StepRecord>('Step', {
  description: 'One time that a node ran.',
  fields: (t) => ({
    number: t.exposeInt('number'),
    nodeId: t.exposeID('nodeId'),
    nodeName: t.exposeString('nodeName'),
    nodeType: t.exposeString('nodeType'),
    status: t.expose('status', { type: StepStatus }),
    startedAt: t.expose('startedAt', { type: 'DateTime' }),
    endedAt: t.expose('endedAt', { type: 'DateTime', nullable: true }),
    durationMs: t.float({ nullable: true, resolve: durationOf }),
    error: t.expose('error', { type: StepErrorType, nullable: true }),
    logs: t.exposeStringList('logs'),
    failedAttempts: t.expose('attempts', {
      type: [FailedAttemptType],
      description: 'The first 100 tries that failed, in a node that is set to retry.',
    }),
    itemsDone: t.exposeInt('itemsDone', {
      description:
        'In a step that has not succeeded: how many items have had their effect, and never go again.',
    }),
    repeats: t.expose('repeats', {
      type: [ItemRangeType],
      description: 'The items that were sent again though their first request may have had its effect.',
    }),
    reused: t.exposeBoolean('reused', {
      description: 'Taken over from the run that this one retries, or from an earlier test.',
    }),
    pinned: t.exposeBoolean('pinned', { description: 'The node did not run: its pinned output stood in.' }),
    inputCounts: t.field({ type: [PortCount], resolve: (step) => toPortCounts(step.inputCounts) }),
    outputCounts: t.field({ type: [PortCount], resolve: (step) => toPortCounts(step.outputCounts) }),
  }),
});

const NodeTotalType = objectType<NodeTotal>('NodeTotal', {
  description: 'All the steps of one node in a run, summed up.',
  fields: (t) => ({
    nodeId: t.exposeID('nodeId'),
    nodeType: t.exposeString('nodeType'),
    stepCount: t.exposeInt('stepCount'),
    lastStep: t.exposeInt('lastStep', { description: 'The number of its last step.' }),
    status: t.expose('status', { type: StepStatus, description: "Its last step's." }),
    durationMs: t.exposeFloat('durationMs', { nullable: true, description: 'Null while a step goes on.' }),
    pinned: t.exposeBoolean('pinned'),
    outputCounts: t.field({
      type: [PortCount],
      resolve: ({ outputCounts }) => toPortCounts(Object.fromEntries(outputCounts)),
    }),
  }),
});

const Failure = objectType<NonNullable<RunRecord['failure']>>('Failure', (t) => ({
  nodeId: t.exposeID('nodeId', { nullable: true }),
  nodeName: t.exposeString('nodeName', { nullable: true }),
  message: t.exposeString('message'),
}));

export const Run = objectType<RunRecord>('Run', (t) => ({
  id: t.exposeID('id'),
  workflowId: t.exposeID('workflowId'),
  workflowName: t.exposeString('workflowName'),
  version: t.exposeInt('version', { nullable: true, description: 'Null for a test run.' }),
  isTest: t.boolean({
    description: 'Started from the canvas of a builder.',
    resolve: (run) => run.version === null,
  }),
  environment: t.exposeString('environment'),
  status: t.expose('status', { type: RunStatusEnum }),
  failure: t.expose('failure', { type: Failure, nullable: true }),
  startedByName: t.exposeString('startedByName', { nullable: true }),
  channel: t.expose('channel', {
    type: ChannelEnum,
    nullable: true,
    description: 'Null when no person started the run.',
  }),
  trigger: t.expose('trigger', { type: RunTriggerEnum }),
  startedAt: t.expose('startedAt', { type: 'DateTime' }),
  endedAt: t.expose('endedAt', { type: 'DateTime', nullable: true }),
  durationMs: t.float({ nullable: true, resolve: durationOf }),
  document: t.field({
    type: 'WorkflowDocument',
    extensions: { permission: 'workflow:read' },
    resolve: ({ id }, _, context) => getRunDocument(context, { id }),
  }),
  steps: t.field({
    type: [Step],
    description: 'In order. A run with a Loop may have very many, so give a limit.',
    args: {
      node: t.arg.string({ description: 'Only the steps of this node, given by id or name.' }),
      withNotes: t.arg.boolean({ description: 'Only those with logs or failed attempts.' }),
      from: t.arg.int({ description: 'Only those with this number or a higher one.' }),
      limit: t.arg.int({ description: 'All by default.' }),
    },
    resolve: ({ id }, args, context) => listSteps(context, { id, ...args }),
  }),
  nodeTotals: t.field({
    type: [NodeTotalType],
    description: 'One for each node that ran.',
    resolve: ({ id }, _, context) => listNodeTotals(context, { id }),
  }),
  items: t.field({
    type: ItemPageType,
    description: "One step's items, or those of all the steps of a node, given by id or name.",
    args: {
      step: t.arg.int(),
      node: t.arg.string(),
      side: t.arg({ type: Side, description: 'output by default.' }),
      port: t.arg.string(),
      ...pagingArgs,
    },
    resolve: ({ id }, args, context) => listItems(context, { id, ...args }),
  }),
}));

export const itemPlaceArgs = builder.args((t) => ({
  step: t.int({ required: true }),
  side: t.field({ type: Side, description: 'output by default.' }),
  port: t.string({ required: true }),
  index: t.int({ required: true }),
}));

builder.objectFields(Run, (t) => {
  const args = { ...itemPlaceArgs, key: t.arg.string({ required: true }) };
  return {
    fileContent: t.string({
      description: "The bytes of one item's file, in base64. For files of up to 64 MB.",
      args,
      resolve: ({ id }, place, context) => readFileInBase64(context, { id, ...place }),
    }),
    filePath: t.string({
      description: "Where a GET with the same credentials downloads one item's file, of any size.",
      args,
      resolve: async ({ id }, place, context) => (await openFile(context, { id, ...place })).path,
    }),
  };
});

const RunPage = cursorPageType('RunPage', Run);

export const RunCount = objectType<{ status: RunStatus; count: number }>('RunCount', (t) => ({
  status: t.expose('status', { type: RunStatusEnum }),
  count: t.exposeInt('count'),
}));

const Preview = objectType<NodePreview>('NodePreview', (t) => ({
  output: t.expose('output', {
    type: ItemPageType,
    nullable: true,
    description: 'Null when no item reaches the node, or when a step fails.',
  }),
  failure: t.field({
    type: Failure,
    nullable: true,
    resolve: ({ error }) => error && { nodeId: null, ...error },
  }),
  substituted: t.exposeStringList('substituted', {
    description: 'Nodes whose last recorded output was used.',
  }),
}));

export const runFilterArgs = builder.args((t) => ({
  workflowId: t.id(),
  status: t.field({ type: RunStatusEnum }),
  since: t.field({ type: 'DateTime' }),
  until: t.field({ type: 'DateTime' }),
  parentRunId: t.id({ description: 'Only the runs that this one called.' }),
  retried: t.boolean({ description: 'Only runs that have a retry, or that have none.' }),
  environment: t.string(),
  isTest: t.boolean({ description: 'Only test runs, or only live ones.' }),
  error: t.string({
    description: "Only failed runs with this text in the error or the failed node's name, in any case.",
  }),
}));

builder.queryFields((t) => ({
  runs: t.service(listRuns, RunPage, {
    description: 'Newest first.',
    args: { ...runFilterArgs, ...cursorArgs },
  }),
  runCounts: t.service(countRuns, [RunCount], {
    args: { since: t.arg({ type: 'DateTime', required: true }) },
  }),
  run: t.service(getRun, Run, { args: idArg }),
  previewNode: t.service(previewNode, Preview, {
    description:
      "Runs a node and what it needs, in memory. Nodes with an effect give the workflow's last recorded output.",
    args: {
      document: t.arg({ type: 'WorkflowDocument', required: true }),
      node: t.arg.string({ required: true }),
      workflowId: t.arg.id(),
      input: t.arg({ type: 'JSON' }),
      port: t.arg.string(),
      environment: t.arg.string(),
      ...pagingArgs,
    },
  }),
}));

builder.mutationFields((t) => {
  const id = t.arg.id({ required: true });
  const input = t.arg({ type: 'JSON', description: "The trigger's item, or an array of its items." });
  return {
    runWorkflow: t.service(runWorkflow, Run, {
      description: "Starts a workflow's active version from its manual trigger.",
      args: {
        id,
        input,
        environment: t.arg.string(),
        expectedVersion: t.arg.int({ description: 'CONFLICT when another version is active.' }),
      },
    }),
    testWorkflow: t.service(testWorkflow, Run, {
      description:
        'Runs this document, with its real effects, as a test run of the workflow. Pinned nodes give their pinned output. Saves no draft.',
      args: {
        id,
        document: t.arg({ type: 'WorkflowDocument', required: true }),
        input,
        environment: t.arg.string(),
        trigger: t.arg.string({
          description: 'The id or name of the trigger to start from, where there are several.',
        }),
      },
    }),
  };
});
