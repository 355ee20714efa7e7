// Which account a person gets once an identity provider has vouched for them.

import { and, eq } from 'drizzle-orm';
import { newId } from '@/lib/base/ids';
import type { SsoRefusal } from '@/lib/base/terms/sso-refusals';
import { type Database, type Transaction, transaction } from '@/lib/platform/db/client';
import { apiKeys } from '@/lib/platform/db/schema/api-keys';
import { accounts, sessions, users } from '@/lib/platform/db/schema/auth';
import { oauthConsents } from '@/lib/platform/db/schema/oauth';
import { recordAccountAudit } from '../audit/record';
import { type Applicant, settleIn } from '../workspaces/sign-up';
import { findUser } from './passwords';
import { hasSecondFactor } from './second-factors';

export interface Identity {
  issuer: string;
  subject: string;
  name: string | undefined;
  email: string | undefined;
  emailVerified: boolean;
}

interface Circumstances extends Omit<Applicant, 'email'> {
  /** The account that this browser is signed in to already. */
  signedInAs: string | undefined;
}

export type Recognition = { userId: string; isNew: boolean } | { refusal: SsoRefusal };

/** A newcomer whom the sign-up rules do not admit is FORBIDDEN. */
export function recognize(db: Database, identity: Identity, given: Circumstances): Promise<Recognition> {
  const { issuer: providerId, subject: accountId, email, emailVerified } = identity;
  return transaction(db, async (tx): Promise<Recognition> => {
    const [known] = await tx
      .select({ userId: accounts.userId })
      .from(accounts)
      .where(and(eq(accounts.providerId, providerId), eq(accounts.accountId, accountId)));
    if (known) return { userId: known.userId, isNew: false };
    if (!email) return { refusal: 'no-email' };

    const existing = await findUser(tx, email);
    if (existing && !emailVerified) return { refusal: 'unverified' };
    const userId = existing?.id ?? newId();
    if (existing) {
      const mayBeSquatted = given.openSignup && !existing.emailVerified && given.signedInAs !== userId;
      // Left in place, they would be a squatter's way in. Removed, a browser could shed them by signing out.
      if (mayBeSquatted && (await hasSecondFactor(tx, userId))) return { refusal: 'has-second-factor' };
      if (mayBeSquatted) await closeOtherWaysIn(tx, userId);
      await tx.update(users).set({ emailVerified }).where(eq(users.id, userId));
      await recordAccountAudit(tx, userId, { action: 'account.link_sso', details: { issuer: providerId } });
    } else {
      const name = identity.name ?? email.replace(/@.*/, '');
      await tx.insert(users).values({ id: userId, name, email, emailVerified });
      await settleIn(tx, userId, { ...given, email });
    }
    await tx.insert(accounts).values({ userId, providerId, accountId });
    return { userId, isNew: !existing };
  });
}

/** Where anyone can sign up, a stranger may have taken the address first, to wait for its owner. */
async function closeOtherWaysIn(tx: Transaction, userId: string): Promise<void> {
  await tx.delete(accounts).where(eq(accounts.userId, userId));
  await tx.delete(sessions).where(eq(sessions.userId, userId));
  await tx.delete(apiKeys).where(eq(apiKeys.userId, userId));
  await tx.delete(oauthConsents).where(eq(oauthConsents.userId, userId));
}
