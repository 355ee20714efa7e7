import { INPUT_KINDS } from '@/lib/base/terms/apps';
import { type AppRun, getAppRun } from '@/lib/services/apps/app-run';
import {
  type CheckedCall,
  callAppTool,
  checkAppTool,
  startAppAction,
  startAppTool,
} from '@/lib/services/apps/calls';
import { findAppOfWorkflow, getApp, listApps, setAppAgents } from '@/lib/services/apps/manage';
import type { AppRecord } from '@/lib/services/apps/records';
import { type AppPreview, previewApp, viewApp } from '@/lib/services/apps/view';
import { builder, type Context, idArg, objectType } from './builder';
import { RunStatusEnum } from './runs';
import { Workflow } from './workflows';

builder.scalarType('AppView', {
  description: "An app's page as JSON: title, description, inputs, outputs, actions and tools.",
  serialize: (view) => view,
});

const InputKindEnum = builder.enumType('AppInputKind', { values: INPUT_KINDS });

const AppInput = objectType<AppRecord['inputs'][number]>('AppInput', (t) => ({
  id: t.exposeString('id'),
  kind: t.expose('kind', { type: InputKindEnum }),
}));

const App = objectType<AppRecord>('App', {
  description: 'A workflow whose version in production has an App trigger.',
  fields: (t) => ({
    slug: t.exposeString('slug'),
    title: t.exposeString('title'),
    description: t.exposeString('description'),
    inputs: t.expose('inputs', { type: [AppInput] }),
    workflowId: t.exposeID('workflowId'),
    workflowName: t.exposeString('workflowName'),
    version: t.exposeInt('version'),
    agentsEnabled: t.boolean({ resolve: (app, _, { config }) => app.agentsSwitch || config.appTools }),
    agentsForced: t.boolean({
      description: 'FLOWGRID_APP_TOOLS opens every app to agents, whatever its switch says.',
      resolve: (_app, _, { config }) => config.appTools,
    }),
  }),
});

const AppPreviewType = objectType<AppPreview>('AppPreview', (t) => ({
  view: t.expose('view', { type: 'AppView' }),
  heldReads: t.exposeStringList('heldReads', {
    description: 'The nodes that did not run for want of allowReads.',
  }),
  problems: t.exposeStringList('problems', { description: 'What would stop an activation.' }),
}));

const AppToolCheck = objectType<CheckedCall>('AppToolCheck', (t) => ({
  version: t.int({ resolve: ({ app }) => app.version }),
  reaches: t.exposeStringList('reaches', { description: 'The outside systems that the run can touch.' }),
}));

const AppRunType = objectType<AppRun>('AppRun', {
  description: "A run that an app's action or tool started.",
  fields: (t) => ({
    id: t.exposeID('id'),
    status: t.expose('status', { type: RunStatusEnum }),
    error: t.exposeString('error', { nullable: true }),
    result: t.expose('result', {
      type: 'JSON',
      nullable: true,
      description: "A tool's, once it has succeeded.",
    }),
  }),
});

builder.objectField(Workflow, 'app', (t) =>
  t.field({ type: App, nullable: true, resolve: ({ id }, _, context) => findAppOfWorkflow(context, { id }) }),
);

const { slug, values, id, expectedVersion, toolArguments } = builder.args((t) => ({
  slug: t.string({ required: true }),
  values: t.field({ type: 'JSON', description: 'By input id. An input that is left out has its default.' }),
  id: t.string({ required: true, description: 'Its name, after its section and a dot if it has one.' }),
  expectedVersion: t.int(),
  toolArguments: t.field({ type: 'JSON' }),
}));
const toolArgs = { slug, id, arguments: toolArguments, values };

function inContext(args: object, { config, request }: Context): object {
  return { ...args, agentsForced: config.appTools, signal: request.signal };
}

builder.queryFields((t) => ({
  apps: t.service(listApps, [App]),
  app: t.service(getApp, App, { args: { slug } }),
  appView: t.field({
    type: 'AppView',
    description:
      'Recomputes the inputs and outputs, in memory. It may read outside systems, and stores nothing.',
    args: { slug, values },
    resolve: (_, args, context) => viewApp(context, inContext(args, context)),
  }),
  appPreview: t.field({
    type: AppPreviewType,
    description: 'Recomputes a document that need not be saved, using its pinned output.',
    args: {
      document: t.arg({ type: 'WorkflowDocument', required: true }),
      values,
      environment: t.arg.string(),
      allowReads: t.arg.boolean({ description: 'Lets nodes read outside systems. False by default.' }),
    },
    resolve: (_, args, context) => previewApp(context, inContext(args, context)),
  }),
  appToolResult: t.field({
    type: 'JSON',
    nullable: true,
    description: 'Calls a read-only tool, in memory.',
    args: toolArgs,
    resolve: (_, args, context) => callAppTool(context, inContext(args, context)),
  }),
  appToolCheck: t.field({
    type: AppToolCheck,
    description: 'Starts nothing. Refuses what startAppTool would refuse.',
    args: toolArgs,
    resolve: (_, args, context) => checkAppTool(context, inContext(args, context)),
  }),
  appRun: t.service(getAppRun, AppRunType, { args: idArg }),
}));

builder.mutationFields((t) => ({
  startAppAction: t.field({
    type: AppRunType,
    extensions: { passkey: startAppAction.passkey },
    description: 'Presses a button: starts a run at its Action trigger.',
    args: { slug, id, values, expectedVersion },
    resolve: (_, args, context) => startAppAction(context, inContext(args, context)),
  }),
  startAppTool: t.field({
    type: AppRunType,
    extensions: { passkey: startAppTool.passkey },
    description: 'Calls a consequential tool: starts a run at its Tool trigger.',
    args: { ...toolArgs, expectedVersion },
    resolve: (_, args, context) => startAppTool(context, inContext(args, context)),
  }),
  setAppAgents: t.service(setAppAgents, App, {
    description: 'Opens an app to agents, or closes it. No agent and no API key can.',
    args: { slug, enabled: t.arg.boolean({ required: true }) },
  }),
}));
