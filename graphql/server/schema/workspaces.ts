import { RECORD_KINDS } from '@/lib/base/terms/pages';
import type { Actor } from '@/lib/services/service';
import { declaring } from '@/lib/services/service';
import {
  deleteWorkspace,
  previewWorkspaceDeletion,
  type WorkspaceDeletion,
} from '@/lib/services/workspaces/deletion';
import { findWorkspaceOf } from '@/lib/services/workspaces/locate';
import { listMemberships, type Membership, openWorkspace } from '@/lib/services/workspaces/membership';
import {
  createOrganization,
  renameOrganization,
  setSecondFactorRequired,
} from '@/lib/services/workspaces/organizations';
import {
  createProject,
  deleteProject,
  getCurrentProject,
  listProjects,
  openProject,
  renameProject,
} from '@/lib/services/workspaces/projects';
import { createWorkspace, renameWorkspace } from '@/lib/services/workspaces/workspaces';
import { builder, namedType, objectType, RoleEnum } from './builder';

const Organization = objectType<Actor['organization']>('Organization', (t) => ({
  id: t.exposeID('id'),
  name: t.exposeString('name'),
  requiresSecondFactor: t.exposeBoolean('requiresSecondFactor', {
    description: 'Its workspaces open only to a browser that has given a passkey or a code.',
  }),
}));
const Workspace = namedType('Workspace');
export const Project = namedType('Project');

export const MembershipType = objectType<Membership>('Membership', (t) => ({
  organization: t.expose('organization', { type: Organization }),
  workspace: t.expose('workspace', { type: Workspace }),
  role: t.expose('role', { type: RoleEnum }),
}));

const Viewer = objectType<Actor>('Viewer', {
  description: 'The signed-in person, in the workspace of this request.',
  fields: (t) => ({
    id: t.id({ resolve: ({ user }) => user.id }),
    name: t.string({ resolve: ({ user }) => user.name }),
    email: t.string({ resolve: ({ user }) => user.email }),
    ownsOrganization: t.exposeBoolean('ownsOrganization', {
      description: "Whether they are an owner of the organization's primary workspace.",
    }),
    role: t.expose('role', { type: RoleEnum }),
    organization: t.expose('organization', { type: Organization }),
    workspace: t.expose('workspace', { type: Workspace }),
    project: t.field({
      type: Project,
      description: 'The current project, where a new workflow goes by default.',
      resolve: (_, __, context) => getCurrentProject(context, {}),
    }),
    memberships: t.field({
      type: [MembershipType],
      resolve: ({ user }, _, { db }) => listMemberships(db, user.id),
    }),
    webmcp: t.boolean({
      description: 'Whether this server lets its pages offer tools to browser agents.',
      resolve: (_, __, { config }) => config.webmcp,
    }),
  }),
});

const RecordKind = builder.enumType('RecordKind', { values: RECORD_KINDS });

const WorkspaceDeletionType = objectType<WorkspaceDeletion>('WorkspaceDeletion', {
  description: 'What would go with this workspace.',
  fields: (t) => ({
    workflows: t.exposeInt('workflows'),
    activeWorkflows: t.exposeInt('activeWorkflows'),
    runs: t.exposeInt('runs'),
    unfinishedRuns: t.exposeInt('unfinishedRuns'),
    connections: t.exposeInt('connections'),
    members: t.exposeInt('members'),
    refusal: t.exposeString('refusal', { nullable: true, description: 'Why it cannot be deleted.' }),
  }),
});

builder.queryFields((t) => ({
  workspaceOf: t.service(findWorkspaceOf, 'ID', {
    nullable: true,
    description: "Which of the caller's workspaces has this record. An app's id is its slug.",
    args: { record: t.arg({ type: RecordKind, required: true }), id: t.arg.id({ required: true }) },
  }),
  workspaceDeletion: t.service(previewWorkspaceDeletion, WorkspaceDeletionType),
  viewer: t.field({ type: Viewer, resolve: (_, __, context) => context.actor() }),
  projects: t.service(listProjects, [Project]),
}));

builder.mutationFields((t) => {
  const id = t.arg.id({ required: true });
  const name = t.arg.string({ required: true });
  return {
    createOrganization: t.service(declaring('never', createOrganization), MembershipType, {
      description:
        'With a primary workspace that the caller owns. For owners of an organization, or anyone where sign-up is open.',
      args: { name },
    }),
    renameOrganization: t.service(renameOrganization, Organization, { args: { name } }),
    setSecondFactorRequired: t.service(setSecondFactorRequired, Organization, {
      description: "For the organization's owners, once they have given a second factor themselves.",
      args: { required: t.arg.boolean({ required: true }) },
    }),
    createWorkspace: t.service(createWorkspace, Workspace, {
      description: 'In the same organization, with the caller as its owner.',
      args: { name },
    }),
    renameWorkspace: t.service(renameWorkspace, Workspace, { args: { name } }),
    deleteWorkspace: t.service(deleteWorkspace, 'ID', {
      description: 'With all that it holds, but for its usage. Its name confirms it.',
      args: { name },
    }),
    openWorkspace: t.field({
      extensions: { passkey: 'never' },
      type: MembershipType,
      description: 'Makes it the workspace of requests that name none.',
      args: { id },
      resolve: async (_, args, { db, person }) => openWorkspace(db, (await person()).user.id, args),
    }),
    createProject: t.service(createProject, Project, { args: { name } }),
    renameProject: t.service(renameProject, Project, { args: { id, name } }),
    deleteProject: t.service(deleteProject, 'ID', {
      args: { id, moveTo: t.arg.id({ required: true, description: 'The project that gets its workflows.' }) },
    }),
    openProject: t.service(openProject, Project, {
      description: "Makes it the caller's current project.",
      args: { id },
    }),
  };
});
