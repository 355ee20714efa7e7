// An account's passkeys and its authenticator app, as far as better-auth's plugins leave them to us.
import { and, eq } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { quote } from '@/lib/base/text';
import { type Database, type Queryable, type Transaction, transaction } from '@/lib/platform/db/client';
import { passkeys, sessions, twoFactors, users } from '@/lib/platform/db/schema/auth';
import { recordAccountAudit } from '../audit/record';
import { hasPasskey, listPasskeys, type Passkey } from '../passkeys/records';

export async function hasAuthenticatorApp(db: Queryable, userId: string): Promise<boolean> {
  return (await db.$count(users, and(eq(users.id, userId), eq(users.twoFactorEnabled, true)))) > 0;
}

export async function hasSecondFactor(db: Queryable, userId: string): Promise<boolean> {
  return (await hasPasskey(db, userId)) || hasAuthenticatorApp(db, userId);
}

export async function noteSecondFactor(db: Queryable, sessionId: string): Promise<void> {
  await db.update(sessions).set({ hasSecondFactor: true }).where(eq(sessions.id, sessionId));
}

/** Follows the plugin's storing of it. */
export function notePasskeyAdded(
  db: Database,
  userId: string,
  sessionId: string,
  name: string,
): Promise<void> {
  return transaction(db, async (tx) => {
    await noteSecondFactor(tx, sessionId);
    // A password began it, and from now on a password adds nothing.
    await tx.delete(twoFactors).where(and(eq(twoFactors.userId, userId), eq(twoFactors.verified, false)));
    await recordAccountAudit(tx, userId, { action: 'account.add_passkey', details: { name } });
  });
}

export async function requireOwnPasskey(db: Queryable, userId: string, id: string): Promise<Passkey> {
  const passkey = (await listPasskeys(db, userId)).find((each) => each.id === id);
  if (!passkey) throw new AppError('NOT_FOUND', `You have no passkey with the id ${quote(id)}.`);
  return passkey;
}

export function removePasskey(db: Database, { id, userId, name }: Passkey): Promise<void> {
  return transaction(db, async (tx) => {
    await tx.delete(passkeys).where(eq(passkeys.id, id));
    await noteFactorRemoved(tx, userId);
    await recordAccountAudit(tx, userId, { action: 'account.remove_passkey', details: { name } });
  });
}

/** Someone who has none left no longer meets an organization's requirement. */
export async function noteFactorRemoved(db: Queryable, userId: string): Promise<void> {
  if (await hasSecondFactor(db, userId)) return;
  await db.update(sessions).set({ hasSecondFactor: false }).where(eq(sessions.userId, userId));
}

/** For whoever runs the server. */
export async function removeSecondFactors(tx: Transaction, userId: string): Promise<void> {
  await tx.delete(passkeys).where(eq(passkeys.userId, userId));
  await tx.delete(twoFactors).where(eq(twoFactors.userId, userId));
  await tx.update(users).set({ twoFactorEnabled: false }).where(eq(users.id, userId));
  await recordAccountAudit(tx, userId, { action: 'account.remove_second_factors', by: 'command' });
}
