import { eq, gt, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { ROLES, type Role } from '@/lib/base/terms/permissions';
import { quote } from '@/lib/base/text';
import { users } from '@/lib/platform/db/schema/auth';
import { invitations } from '@/lib/platform/db/schema/tenancy';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import type { Mail } from '@/lib/platform/mail/mailer';
import { countAttempt } from '../accounts/attempts';
import { byId, emailInput, nothing } from '../inputs';
import { givingRole, ifAnyProtected } from '../passkeys/guard';
import { defineRead, defineWrite } from '../service';
import { newToken } from '../tokens';
import { lockAsManager, requirePowerOver, selectMembers } from './members';

const LIFETIME_DAYS = 7;

/** For one person in a window of the rate limits, since each invitation can send an e-mail. */
const MOST_INVITATIONS = 200;

export interface Invitation {
  id: string;
  email: string;
  role: Role;
  expiresAt: Date;
}

export const createInvitation = defineWrite({
  permission: 'member:manage',
  input: z.object({ email: emailInput, role: z.enum(ROLES) }),
  passkey: givingRole((_, { email, role }) => ({ action: `invite ${email} with the ${role} role` })),
  async run(scope, { email, role }) {
    const { db, tx, actor, audit } = scope;
    const ownRole = await lockAsManager(scope);
    requirePowerOver(ownRole, role);
    const [member] = await selectMembers(db, eq(users.email, email));
    if (member)
      throw new AppError('CONFLICT', 'This address is a member already. Change their role instead.');
    await countAttempt(tx, { action: 'invite', account: actor.user.email, most: MOST_INVITATIONS });
    await withdraw(db, ownRole, eq(invitations.email, email));

    const { token, tokenHash } = newToken();
    const expiresAt = new Date(Date.now() + LIFETIME_DAYS * 24 * 60 * 60 * 1000);
    const invitation: Invitation = { id: newId(), email, role, expiresAt };
    await db.insert(invitations, { ...invitation, tokenHash, createdBy: actor.user.id });
    audit({
      action: 'invitation.create',
      target: { type: 'invitation', id: invitation.id, name: email },
      details: { role },
    });
    const mail: Mail = {
      to: email,
      subject: `Join ${quote(actor.workspace.name)} on Flowgrid`,
      paragraphs: [
        `${quote(actor.user.name)} invites you to the Flowgrid workspace ${quote(actor.workspace.name)}, with the ${role} role.`,
        `Open this link to accept. It works once, within ${LIFETIME_DAYS} days.`,
      ],
      path: `/invitation?token=${token}`,
    };
    return { invitation, token, mail };
  },
});

export const listInvitations = defineRead({
  permission: 'member:manage',
  input: nothing,
  async run({ db }): Promise<Invitation[]> {
    const { id, email, role, expiresAt } = invitations;
    return db
      .select(invitations, { id, email, role, expiresAt }, gt(expiresAt, new Date()))
      .orderBy(invitations.createdAt);
  },
});

export const revokeInvitation = defineWrite({
  permission: 'member:manage',
  input: byId,
  passkey: ifAnyProtected(async ({ db }, { id }) => {
    const [invited] = await db.select(invitations, { email: invitations.email }, eq(invitations.id, id));
    return { action: `revoke the invitation of ${invited?.email}` };
  }),
  async run(scope, { id }) {
    const email = await withdraw(scope.db, await lockAsManager(scope), eq(invitations.id, id));
    if (!email) throw new AppError('NOT_FOUND', `No invitation with the id ${quote(id)} in this workspace.`);
    scope.audit({ action: 'invitation.revoke', target: { type: 'invitation', id, name: email } });
    return id;
  },
});

/** Deletes the one invitation that matches, if there is one, and gives its address. */
async function withdraw(db: WorkspaceDb, ownRole: Role, which: SQL): Promise<string | undefined> {
  const { email, role, expiresAt } = invitations;
  const [withdrawn] = await db.delete(invitations, which).returning({ email, role, expiresAt });
  if (withdrawn && withdrawn.expiresAt > new Date()) requirePowerOver(ownRole, withdrawn.role);
  return withdrawn?.email;
}
