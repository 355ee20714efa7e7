import { DELIVERIES, type Delivery } from '@/lib/platform/mail/mailer';
import { findUser } from '@/lib/services/accounts/passwords';
import { declaring } from '@/lib/services/service';
import {
  createInvitation,
  type Invitation,
  listInvitations,
  revokeInvitation,
} from '@/lib/services/workspaces/invitations';
import { acceptInvitation, findInvitation, type OpenInvitation } from '@/lib/services/workspaces/joining';
import {
  changeMemberRole,
  leaveWorkspace,
  listMembers,
  type Member,
  removeMember,
} from '@/lib/services/workspaces/members';
import { builder, objectType, RoleEnum } from './builder';
import { MembershipType } from './workspaces';

const MemberType = objectType<Member>('Member', (t) => ({
  id: t.exposeID('id'),
  name: t.exposeString('name'),
  email: t.exposeString('email'),
  role: t.expose('role', { type: RoleEnum }),
  joinedAt: t.expose('joinedAt', { type: 'DateTime' }),
  hasPasskey: t.exposeBoolean('hasPasskey'),
  hasAuthenticatorApp: t.exposeBoolean('hasAuthenticatorApp'),
}));

const InvitationType = objectType<Invitation>('Invitation', (t) => ({
  id: t.exposeID('id'),
  email: t.exposeString('email'),
  role: t.expose('role', { type: RoleEnum }),
  expiresAt: t.expose('expiresAt', { type: 'DateTime' }),
}));

const MailDelivery = builder.enumType('MailDelivery', { values: DELIVERIES });

const NewInvitation = objectType<{ invitation: Invitation; token: string; path: string; delivery: Delivery }>(
  'NewInvitation',
  (t) => ({
    invitation: t.expose('invitation', { type: InvitationType }),
    token: t.exposeString('token', { description: 'Given once. Sign-up takes it as `invitation`.' }),
    path: t.exposeString('path', { description: 'The link to pass on.' }),
    delivery: t.expose('delivery', {
      type: MailDelivery,
      description: 'Whether the link went out by e-mail.',
    }),
  }),
);

const InvitationOffer = objectType<OpenInvitation>('InvitationOffer', (t) => ({
  email: t.exposeString('email'),
  role: t.expose('role', { type: RoleEnum }),
  workspaceName: t.exposeString('workspaceName'),
  hasAccount: t.boolean({
    description: 'Whether the invited address signs in, in place of signing up.',
    resolve: async ({ email }, _, { db }) => (await findUser(db, email)) !== undefined,
  }),
}));

builder.queryFields((t) => ({
  members: t.service(listMembers, [MemberType]),
  invitations: t.service(listInvitations, [InvitationType]),
  invitationOffer: t.field({
    type: InvitationOffer,
    nullable: true,
    description: 'Needs no sign-in. Null once the invitation has expired, or was used or revoked.',
    args: { token: t.arg.string({ required: true }) },
    resolve: (_, { token }, { db }) => findInvitation(db, token),
  }),
}));

builder.mutationFields((t) => {
  const id = t.arg.id({ required: true });
  const role = t.arg({ type: RoleEnum, required: true });
  return {
    changeMemberRole: t.service(changeMemberRole, MemberType, {
      description: 'CONFLICT for the last owner.',
      args: { id, role },
    }),
    removeMember: t.service(removeMember, 'ID', {
      description: 'CONFLICT for the last owner.',
      args: { id },
    }),
    leaveWorkspace: t.service(leaveWorkspace, 'ID', { description: 'CONFLICT for the last owner.' }),
    createInvitation: t.field({
      type: NewInvitation,
      extensions: { passkey: createInvitation.passkey },
      description: 'Replaces an earlier invitation to the same address.',
      args: { email: t.arg.string({ required: true }), role },
      async resolve(_, args, context) {
        const { mail, ...created } = await createInvitation(context, args);
        return { ...created, path: mail.path, delivery: await context.mailer.send(mail) };
      },
    }),
    revokeInvitation: t.service(revokeInvitation, 'ID', { args: { id } }),
    acceptInvitation: t.service(declaring('never', acceptInvitation), MembershipType, {
      description: 'For someone who is signed in to the invited address.',
      args: { token: t.arg.string({ required: true }) },
    }),
  };
});
