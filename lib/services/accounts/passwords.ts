import { hashPassword, verifyPassword } from 'better-auth/crypto';
import { and, eq, gt, ne } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { parseInput } from '@/lib/base/parse';
import { MAX_PASSWORD_LENGTH, passwordSchema } from '@/lib/base/terms/passwords';
import { listSome, plural, quote } from '@/lib/base/text';
import { type Database, type Queryable, type Transaction, transaction } from '@/lib/platform/db/client';
import { accounts, passwordResets, sessions, users } from '@/lib/platform/db/schema/auth';
import { oauthConsents } from '@/lib/platform/db/schema/oauth';
import type { Mail } from '@/lib/platform/mail/mailer';
import { accountOf, recordAccountAudit } from '../audit/record';
import { shortText } from '../inputs';
import { deleteGrants } from '../mcp-clients/grants';
import { hashToken, newToken } from '../tokens';
import { unlockSignIn } from './attempts';
import { listOwnKeys, type OwnKey, revokeOwnKeys } from './keys';
import type { Person } from './person';
import { hasSecondFactor, removeSecondFactors } from './second-factors';

const LINK_LIFETIME_MS = 60 * 60 * 1000;

/** better-auth's name for signing in by password. */
const CREDENTIAL = 'credential';

const isCredentialOf = (userId: string) =>
  and(eq(accounts.userId, userId), eq(accounts.providerId, CREDENTIAL));

const change = z.object({
  currentPassword: z.string().max(MAX_PASSWORD_LENGTH),
  newPassword: passwordSchema,
  revokeKeys: z.boolean().default(false),
});
/** Someone else may have had the account, and made a key. */
const reset = z.object({
  token: shortText,
  newPassword: passwordSchema,
  revokeKeys: z.boolean().default(true),
});

export async function hasPassword(db: Queryable, userId: string): Promise<boolean> {
  return (await db.$count(accounts, isCredentialOf(userId))) > 0;
}

export async function requirePassword(db: Queryable, userId: string, password: string): Promise<void> {
  const [stored] = await db.select({ hash: accounts.password }).from(accounts).where(isCredentialOf(userId));
  if (!stored?.hash || !(await verifyPassword({ hash: stored.hash, password })))
    throw new AppError('INVALID_INPUT', 'That is not your current password. Nothing was changed.');
}

export async function changePassword(
  db: Database,
  { user, sessionId }: Person,
  input: unknown,
): Promise<void> {
  const { currentPassword, newPassword, revokeKeys } = parseInput(change, input);
  await requirePassword(db, user.id, currentPassword);
  const hash = await hashPassword(newPassword);
  await transaction(db, async (tx) => {
    await replacePassword(tx, user.id, hash, { keptSessionId: sessionId, revokeKeys });
    await recordAccountAudit(tx, user.id, { action: 'account.change_password' });
  });
}

/** Opens a reset link in place of any earlier one, and gives its mail. Nothing for an unknown address. */
export async function openResetLink(db: Database, email: string): Promise<Mail | undefined> {
  const user = await findUser(db, email);
  if (!user) return undefined;
  const { token, tokenHash } = newToken();
  const link = { tokenHash, expiresAt: new Date(Date.now() + LINK_LIFETIME_MS) };
  await db
    .insert(passwordResets)
    .values({ ...link, userId: user.id })
    .onConflictDoUpdate({ target: passwordResets.userId, set: link });
  return {
    to: email,
    subject: 'Choose a new Flowgrid password',
    paragraphs: [
      'Someone asked to reset the password of your Flowgrid account. If it was not you, ignore this e-mail: your password stays as it is.',
      'This link lets you choose a new one. It works once, within an hour.',
    ],
    path: `/reset-password?token=${token}`,
  };
}

const isOpenLink = (token: string) =>
  and(eq(passwordResets.tokenHash, hashToken(token)), gt(passwordResets.expiresAt, new Date()));

export async function resetLinkWorks(db: Queryable, token: string): Promise<boolean> {
  return (await db.$count(passwordResets, isOpenLink(token))) > 0;
}

/** Whoever holds the link can have the account, and so may see its keys' names. */
export async function listKeysOfResetLink(db: Queryable, token: string): Promise<OwnKey[]> {
  const [link] = await db.select().from(passwordResets).where(isOpenLink(token));
  return link ? listOwnKeys(db, link.userId) : [];
}

export async function resetPasswordByLink(db: Database, input: unknown): Promise<void> {
  const { token, newPassword, revokeKeys } = parseInput(reset, input);
  const hash = await hashPassword(newPassword);
  await transaction(db, async (tx) => {
    const [link] = await tx.delete(passwordResets).where(isOpenLink(token)).returning();
    if (!link) throw new AppError('FORBIDDEN', 'This link has expired or was used. Ask for a new one.');
    await replacePassword(tx, link.userId, hash, { revokeKeys });
    await recordAccountAudit(tx, link.userId, { action: 'account.reset_password' });
  });
}

/** For whoever runs the server. Gives the account a random password, and returns it. */
export async function resetPasswordByCommand(
  db: Database,
  email: string,
  { revokeKeys, removeFactors }: { revokeKeys?: boolean; removeFactors?: boolean } = {},
): Promise<{ password: string; keepsFactors: boolean }> {
  const user = await findUser(db, email.trim().toLowerCase());
  if (!user) throw new AppError('NOT_FOUND', `no account has the address ${quote(email)}.`);
  const keys = (await listOwnKeys(db, user.id)).filter(({ servesMcp }) => !servesMcp);
  if (revokeKeys === undefined && keys.length > 0) {
    const names = listSome(keys.map(({ name }) => quote(name)));
    throw new AppError(
      'CONFLICT',
      `the account has ${plural(keys.length, 'API key')}: ${names}. Add --revoke-api-keys if someone else may have had its password, or else --keep-api-keys. Nothing was changed.`,
    );
  }
  const { token: password } = newToken();
  const hash = await hashPassword(password);
  await transaction(db, async (tx) => {
    await replacePassword(tx, user.id, hash, { byCommand: true, revokeKeys });
    await recordAccountAudit(tx, user.id, { action: 'account.reset_password', by: 'command' });
    if (removeFactors) await removeSecondFactors(tx, user.id);
  });
  return { password, keepsFactors: await hasSecondFactor(db, user.id) };
}

export async function findUser(db: Queryable, email: string): Promise<typeof users.$inferSelect | undefined> {
  const [user] = await db.select().from(users).where(eq(users.email, email));
  return user;
}

/** Ends all that the old password opened, and lifts a lock-out that guesses at it caused. */
async function replacePassword(
  tx: Transaction,
  userId: string,
  hash: string,
  { keptSessionId = '', byCommand = false, revokeKeys = false },
): Promise<void> {
  // Changes to one account take turns, so that it never gets two passwords.
  await tx.update(users).set({ updatedAt: new Date() }).where(eq(users.id, userId));
  await tx.delete(accounts).where(isCredentialOf(userId));
  await tx.insert(accounts).values({ userId, accountId: userId, providerId: CREDENTIAL, password: hash });
  await tx.delete(sessions).where(and(eq(sessions.userId, userId), ne(sessions.id, keptSessionId)));
  await tx.delete(passwordResets).where(eq(passwordResets.userId, userId));
  const by = byCommand ? null : ({ channel: 'PERSON' } as const);
  const reason = 'The password was changed';
  await deleteGrants(tx, eq(oauthConsents.userId, userId), by, reason);
  await revokeOwnKeys(tx, userId, { all: revokeKeys, by, reason });
  await unlockSignIn(tx, (await accountOf(tx, userId)).email);
}
