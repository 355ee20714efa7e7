import { eq, gt } from 'drizzle-orm';
import { z } from 'zod';
import { users } from '@/lib/db/schema/auth';
import { invitations } from '@/lib/db/schema/tenancy';
import { AppError } from '@/lib/errors';
import { newId } from '@/lib/ids';
import { isAtLeast, ROLES } from '@/lib/permissions';
import { quote } from '@/lib/text';
import { byId, nothing } from '../inputs';
import { defineRead, defineWrite } from '../service';
import { newToken } from '../tokens';

const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

export const createInvitation = defineWrite({
  permission: 'member:manage',
  input: z.object({
    email: z.string().trim().toLowerCase().max(254).pipe(z.email('This is not an e-mail address.')),
    role: z.enum(ROLES),
  }),
  async run({ db, tx, actor, audit }, { email, role }) {
    if (!isAtLeast(actor.role, role))
      throw new AppError('FORBIDDEN', `The ${actor.role} role cannot invite an ${role}.`);
    if ((await tx.$count(users, eq(users.email, email))) > 0) {
      throw new AppError(
        'CONFLICT',
        'This address has an account already. Invitations are for new accounts.',
      );
    }
    const { token, tokenHash } = newToken();
    const invitation = { id: newId(), email, role, expiresAt: new Date(Date.now() + LIFETIME_MS) };
    await db.delete(invitations, eq(invitations.email, email));
    await db.insert(invitations, { ...invitation, tokenHash, createdBy: actor.user.id });
    audit({
      action: 'invitation.create',
      target: { type: 'invitation', id: invitation.id, name: email },
      details: { role },
    });
    return { invitation, token };
  },
});

export const listInvitations = defineRead({
  permission: 'member:manage',
  input: nothing,
  async run({ db }) {
    const { id, email, role, expiresAt } = invitations;
    return db
      .select(invitations, { id, email, role, expiresAt }, gt(expiresAt, new Date()))
      .orderBy(invitations.createdAt);
  },
});

export const revokeInvitation = defineWrite({
  permission: 'member:manage',
  input: byId,
  async run({ db, audit }, { id }) {
    const [revoked] = await db
      .delete(invitations, eq(invitations.id, id))
      .returning({ email: invitations.email });
    if (!revoked)
      throw new AppError('NOT_FOUND', `No invitation with the id ${quote(id)} in this workspace.`);
    audit({ action: 'invitation.revoke', target: { type: 'invitation', id, name: revoked.email } });
    return id;
  },
});
