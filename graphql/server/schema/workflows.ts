import { WORKFLOW_STATUSES } from '@/lib/base/terms/statuses';
import type { CursorPage } from '@/lib/services/cursors';
import { listRuns } from '@/lib/services/runs/read';
import { activateWorkflow, deactivateWorkflow } from '@/lib/services/workflows/activation';
import { createEmbedLink, getEmbeddedWorkflow, revokeEmbedLink } from '@/lib/services/workflows/embed';
import {
  type FoundWorkflow,
  getActiveVersionNumber,
  getProjectOfWorkflow,
  getVersion,
  getVersionContent,
  getWorkflow,
  listVersions,
  searchWorkflows,
} from '@/lib/services/workflows/read';
import type { VersionRecord } from '@/lib/services/workflows/records';
import { archiveWorkflow, deleteWorkflow, restoreWorkflow } from '@/lib/services/workflows/retire';
import { createWorkflow, saveWorkflow } from '@/lib/services/workflows/save';
import type { WorkflowMatch } from '@/lib/services/workflows/uses';
import { moveWorkflow } from '@/lib/services/workspaces/projects';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { builder, ChannelEnum, cursorArgs, cursorPageType, idArg, objectType } from './builder';
import { Run } from './runs';
import { Project } from './workspaces';

const WorkflowStatus = builder.enumType('WorkflowStatus', { values: WORKFLOW_STATUSES });

export const Version = objectType<VersionRecord>('WorkflowVersion', (t) => ({
  number: t.exposeInt('number'),
  isDraft: t.boolean({
    description: 'False once it has been activated, put up for approval, or followed by a restored version.',
    resolve: ({ frozenAt }) => !frozenAt,
  }),
  savedAt: t.expose('savedAt', { type: 'DateTime' }),
  savedByName: t.exposeString('savedByName', { nullable: true }),
  channel: t.expose('channel', { type: ChannelEnum }),
  document: t.field({
    type: 'WorkflowDocument',
    resolve: ({ workflowId: id, number }, _, context) =>
      getVersionContent(context, { id, number, part: 'document' }) as Promise<WorkflowDocument>,
  }),
  restorePoint: t.field({
    type: 'WorkflowDocument',
    nullable: true,
    description: 'The draft as it stood before an agent first edited it.',
    resolve: ({ workflowId: id, number }, _, context) =>
      getVersionContent(context, { id, number, part: 'restorePoint' }),
  }),
}));

const VersionPage = cursorPageType('WorkflowVersionPage', Version);

const MATCHES_LISTED = 20;

const Match = objectType<WorkflowMatch>('WorkflowMatch', (t) => ({
  nodeId: t.exposeID('nodeId'),
  nodeName: t.exposeString('nodeName'),
  disabled: t.exposeBoolean('disabled'),
  param: t.exposeString('param', { nullable: true, description: "A dotted path. Null for the node's type." }),
  excerpt: t.exposeString('excerpt'),
  version: t.exposeInt('version', { description: 'The newest of the searched versions that have it.' }),
  onlyIn: t.exposeString('onlyIn', {
    nullable: true,
    description: 'Those versions in words. Null when the newest and every active one have it.',
  }),
}));

export const Workflow = objectType<FoundWorkflow>('Workflow', (t) => ({
  id: t.exposeID('id'),
  name: t.exposeString('name'),
  description: t.exposeString('description'),
  status: t.expose('status', { type: WorkflowStatus }),
  version: t.exposeInt('version', { description: 'The number of the newest version.' }),
  activeVersion: t.exposeInt('activeVersion', { nullable: true, description: 'In production.' }),
  revision: t.exposeInt('revision', { description: 'Counts saves. Pass it as baseRevision.' }),
  hasDraft: t.exposeBoolean('hasDraft'),
  hasEmbedLink: t.exposeBoolean('hasEmbedLink'),
  createdAt: t.expose('createdAt', { type: 'DateTime' }),
  updatedAt: t.expose('updatedAt', { type: 'DateTime' }),
  matches: t.field({
    type: [Match],
    description: `In a list that was given \`uses\`: the first ${MATCHES_LISTED} places that have the text.`,
    resolve: ({ matches = [] }) => matches.slice(0, MATCHES_LISTED),
  }),
  matchCount: t.int({ resolve: ({ matches = [] }) => matches.length }),
  project: t.field({
    type: Project,
    resolve: ({ projectId }, _, context) => getProjectOfWorkflow(context, { id: projectId }),
  }),
  saved: t.field({
    type: Version,
    description: 'One version; by default the newest.',
    args: { version: t.arg.int() },
    resolve: ({ id, version }, args, context) => getVersion(context, { id, number: args.version ?? version }),
  }),
  active: t.field({
    type: Version,
    nullable: true,
    description: 'The version that is active in an environment; by default production.',
    args: { environment: t.arg.string() },
    async resolve({ id }, { environment }, context) {
      const number = await getActiveVersionNumber(context, { id, environment });
      return number === null ? null : getVersion(context, { id, number });
    },
  }),
  versions: t.field({
    type: VersionPage,
    description: 'Newest first.',
    args: cursorArgs,
    resolve: ({ id }, args, context) => listVersions(context, { id, ...args }),
  }),
  lastRun: t.field({
    type: Run,
    nullable: true,
    extensions: { permission: 'run:read' },
    resolve: async ({ id }, _, context) => (await listRuns(context, { workflowId: id, limit: 1 })).items[0],
  }),
}));

const WorkflowPage = cursorPageType<FoundWorkflow, CursorPage<FoundWorkflow> & { total: number }>(
  'WorkflowPage',
  Workflow,
);
builder.objectField(WorkflowPage, 'total', (t) => t.exposeInt('total'));

builder.queryFields((t) => ({
  workflows: t.service(searchWorkflows, WorkflowPage, {
    description: 'Last changed first. Archived workflows are listed only under their own status.',
    args: {
      query: t.arg.string({ description: 'Words that must all occur in the name or the description.' }),
      uses: t.arg.string({
        description:
          "Text in a node's type, parameters, code or called workflow, in the newest or an active version. No secret is found.",
      }),
      status: t.arg({ type: WorkflowStatus }),
      projectId: t.arg.id({ description: 'Without it, the whole workspace.' }),
      ...cursorArgs,
    },
  }),
  workflow: t.service(getWorkflow, Workflow, { args: idArg }),
  embeddedWorkflow: t.field({
    type: 'WorkflowDocument',
    description: 'The graph behind an embed link, with no parameter values. Needs no sign-in.',
    args: { token: t.arg.string({ required: true }) },
    resolve: (_, { token }, { db }) => getEmbeddedWorkflow(db, token),
  }),
}));

builder.mutationFields((t) => {
  const id = t.arg.id({ required: true });
  const expectedRevision = t.arg.int({ description: 'CONFLICT when the workflow has another revision.' });
  const content = {
    document: t.arg({ type: 'WorkflowDocument', required: true }),
    restorePoint: t.arg({ type: 'WorkflowDocument', description: "Replaces the draft's restore point." }),
  };
  return {
    createWorkflow: t.service(createWorkflow, Workflow, {
      args: { ...content, projectId: t.arg.id({ description: 'By default `viewer.project`.' }) },
    }),
    saveWorkflow: t.service(saveWorkflow, Workflow, {
      description: 'Replaces the draft, or starts one. CONFLICT when baseRevision is stale.',
      args: {
        id,
        ...content,
        baseRevision: t.arg.int({ required: true }),
        draftOnly: t.arg.boolean({ description: 'CONFLICT in place of starting a new draft.' }),
      },
    }),
    activateWorkflow: t.service(activateWorkflow, Workflow, {
      description: 'Freezes a version, by default the newest, and makes it the one that runs.',
      args: {
        id,
        version: t.arg.int(),
        environment: t.arg.string(),
        expectedRevision,
      },
    }),
    deactivateWorkflow: t.service(deactivateWorkflow, Workflow, {
      args: {
        id,
        environment: t.arg.string(),
        expectedVersion: t.arg.int({ description: 'CONFLICT when another version is active.' }),
      },
    }),
    moveWorkflow: t.service(moveWorkflow, Workflow, {
      description: 'To another project of the same workspace.',
      args: { id, projectId: t.arg.id({ required: true }) },
    }),
    archiveWorkflow: t.service(archiveWorkflow, Workflow, {
      description: 'Deactivates it, revokes its embed link and makes it read-only.',
      args: { id, expectedRevision },
    }),
    restoreWorkflow: t.service(restoreWorkflow, Workflow, {
      description: 'Takes it out of the archive.',
      args: { id },
    }),
    deleteWorkflow: t.service(deleteWorkflow, 'ID', {
      description: 'With its versions and runs. CONFLICT while a run is unfinished.',
      args: { id, expectedRevision },
    }),
    createEmbedLink: t.service(createEmbedLink, 'String', {
      description: "Gives the link's path, once, and revokes the workflow's earlier link.",
      args: { id },
    }),
    revokeEmbedLink: t.service(revokeEmbedLink, Workflow, { args: { id } }),
  };
});
