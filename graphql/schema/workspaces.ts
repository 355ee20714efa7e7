import type { Role } from '@/lib/permissions';
import type { Actor } from '@/lib/services/service';
import { createInvitation, listInvitations, revokeInvitation } from '@/lib/services/workspaces/invitations';
import { listMemberships, type Membership, openWorkspace } from '@/lib/services/workspaces/membership';
import { getProject } from '@/lib/services/workspaces/projects';
import {
  findInvitation,
  getSignUpMode,
  type OpenInvitation,
  SIGN_UP_MODES,
} from '@/lib/services/workspaces/sign-up';
import { createWorkspace, listMembers, renameWorkspace } from '@/lib/services/workspaces/workspaces';
import { builder, namedType, RoleEnum } from './builder';

const Organization = namedType('Organization');
const Workspace = namedType('Workspace');
export const Project = namedType('Project');

const MembershipType = builder.objectRef<Membership>('Membership').implement({
  fields: (t) => ({
    organization: t.expose('organization', { type: Organization }),
    workspace: t.expose('workspace', { type: Workspace }),
    role: t.expose('role', { type: RoleEnum }),
  }),
});

const Viewer = builder.objectRef<Actor>('Viewer').implement({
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
      description: 'Where a new workflow goes by default.',
      resolve: (_, __, context) => getProject(context, {}),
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

const Member = builder.objectRef<Actor['user'] & { role: Role }>('Member').implement({
  fields: (t) => ({
    id: t.exposeID('id'),
    name: t.exposeString('name'),
    email: t.exposeString('email'),
    role: t.expose('role', { type: RoleEnum }),
  }),
});

type InvitationRecord = Awaited<ReturnType<typeof listInvitations>>[number];

const Invitation = builder.objectRef<InvitationRecord>('Invitation').implement({
  fields: (t) => ({
    id: t.exposeID('id'),
    email: t.exposeString('email'),
    role: t.expose('role', { type: RoleEnum }),
    expiresAt: t.expose('expiresAt', { type: 'DateTime' }),
  }),
});

const NewInvitation = builder
  .objectRef<{ invitation: InvitationRecord; token: string }>('NewInvitation')
  .implement({
    fields: (t) => ({
      invitation: t.expose('invitation', { type: Invitation }),
      token: t.exposeString('token', { description: 'Given once. Sign-up takes it as `invitation`.' }),
      path: t.string({
        description: 'The link to pass on.',
        resolve: ({ token }) => `/sign-up?invitation=${token}`,
      }),
    }),
  });

const InvitationOffer = builder.objectRef<OpenInvitation>('InvitationOffer').implement({
  fields: (t) => ({
    email: t.exposeString('email'),
    role: t.expose('role', { type: RoleEnum }),
    workspaceName: t.exposeString('workspaceName'),
  }),
});

const SignUpMode = builder.enumType('SignUpMode', { values: SIGN_UP_MODES });

builder.queryFields((t) => ({
  viewer: t.field({ type: Viewer, resolve: (_, __, context) => context.actor() }),
  members: t.field({ type: [Member], resolve: (_, args, context) => listMembers(context, args) }),
  invitations: t.field({ type: [Invitation], resolve: (_, args, context) => listInvitations(context, args) }),
  signUpMode: t.field({
    type: SignUpMode,
    description: 'Needs no sign-in.',
    resolve: (_, __, { db, config }) => getSignUpMode(db, config.openSignup),
  }),
  invitationOffer: t.field({
    type: InvitationOffer,
    nullable: true,
    description: 'Needs no sign-in. Null once the invitation has expired, or was used or revoked.',
    args: { token: t.arg.string({ required: true }) },
    resolve: (_, { token }, { db }) => findInvitation(db, token),
  }),
}));

builder.mutationFields((t) => ({
  createWorkspace: t.field({
    type: Workspace,
    description: 'In the same organization, with the caller as its owner.',
    args: { name: t.arg.string({ required: true }) },
    resolve: (_, args, context) => createWorkspace(context, args),
  }),
  renameWorkspace: t.field({
    type: Workspace,
    args: { name: t.arg.string({ required: true }) },
    resolve: (_, args, context) => renameWorkspace(context, args),
  }),
  openWorkspace: t.field({
    type: MembershipType,
    description: 'Makes it the workspace of requests that name none.',
    args: { id: t.arg.id({ required: true }) },
    resolve: async (_, args, { db, user }) => openWorkspace(db, (await user()).id, args),
  }),
  createInvitation: t.field({
    type: NewInvitation,
    args: { email: t.arg.string({ required: true }), role: t.arg({ type: RoleEnum, required: true }) },
    resolve: (_, args, context) => createInvitation(context, args),
  }),
  revokeInvitation: t.id({
    args: { id: t.arg.id({ required: true }) },
    resolve: (_, args, context) => revokeInvitation(context, args),
  }),
}));
