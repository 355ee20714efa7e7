// Has a person's passkey vouch for one write. The challenge is sealed to that write, so asking stores nothing.
import type { AuthenticationResponseJSON } from '@simplewebauthn/server';
import { and, eq, lt } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { stringifyJson, tryParseJson } from '@/lib/base/json';
import { CHALLENGE_LIFETIME_MS, type Fact } from '@/lib/base/terms/passkeys';
import type { Queryable } from '@/lib/platform/db/client';
import { passkeys, spentChallenges } from '@/lib/platform/db/schema/auth';
import type { Keyring, Place } from '@/lib/platform/vault/keyring';
import { hashToken } from '../tokens';
import { listPasskeys, type Passkey } from './records';

/** Longer than the clocks of two processes can differ by. */
const SPENT_KEPT_MS = 60 * 60_000;

/** A write as a signed-in browser sent it. */
export interface BrowserWrite {
  /** The mutation or the route. */
  operation: string;
  args: unknown;
  /** The passkey's answer, if the request has one. */
  assertion: string | null;
  /** The server's own address, to which passkeys belong. */
  origin: string;
}

/** What the person is shown. It goes to the audit log too, but for the facts. */
export interface Subject {
  /** Completes "Use your passkey to …". */
  action: string;
  facts?: Fact[];
  /** Stands for the record as it is now. An assertion for another revision does not count. */
  revision?: unknown;
}

export interface Demand extends Subject {
  write: BrowserWrite;
  keyring: Keyring;
  userId: string;
  workspaceId?: string;
  reason: string;
}

const encoded = z.base64url();
const assertionSchema = z.object({
  id: encoded,
  rawId: encoded,
  type: z.literal('public-key'),
  response: z.object({ clientDataJSON: encoded, authenticatorData: encoded, signature: encoded }),
});

/** For a write that needs no rehearsal. Gives the passkey that vouched for it. */
export async function requireAssertion(db: Queryable, demand: Demand): Promise<Passkey> {
  if (demand.write.assertion === null) throw await askForPasskey(db, demand);
  return spendAssertion(db, demand);
}

/** The refusal that tells the browser what to have signed. */
export async function askForPasskey(db: Queryable, demand: Demand): Promise<AppError> {
  const { action, facts = [], reason, keyring, write } = demand;
  const credentials = (await listPasskeys(db, demand.userId)).map(({ credentialID, transports }) => ({
    id: credentialID,
    transports: transports ? transports.split(',') : [],
  }));
  if (credentials.length === 0) {
    return new AppError(
      'NEEDS_USER',
      `${reason} This needs a passkey, and your account has none. Add one under Account, in the menu at the foot of the sidebar.`,
    );
  }
  const { ciphertext } = keyring.seal(placeOf(demand), String(Date.now() + CHALLENGE_LIFETIME_MS));
  const challenge = Buffer.from(ciphertext, 'base64').toString('base64url');
  return new AppError('NEEDS_USER', `${reason} This needs your passkey. A program can use an API key.`, {
    needs: { passkey: { action, facts, reason, challenge, origin: write.origin, credentials } },
  });
}

/** Throws unless the request's assertion is the person's own, for this very write, and unused. */
export async function spendAssertion(db: Queryable, demand: Demand): Promise<Passkey> {
  const { userId, write } = demand;
  const assertion = assertionSchema.safeParse(tryParseJson(write.assertion ?? '')).data;
  const passkey = (await listPasskeys(db, userId)).find(({ credentialID }) => credentialID === assertion?.id);
  if (!assertion || !passkey) throw notAccepted();

  const challenge = challengeIn(assertion.response.clientDataJSON);
  const expiresAt = expiryOf(challenge, demand);
  if (expiresAt <= new Date())
    throw new AppError('CONFLICT', 'The confirmation took too long, so nothing was done. Try again.');
  const counter = await verify(
    { ...assertion, clientExtensionResults: {} },
    passkey,
    challenge,
    write.origin,
  );

  const isOld = lt(spentChallenges.expiresAt, new Date(Date.now() - SPENT_KEPT_MS));
  await db.delete(spentChallenges).where(and(eq(spentChallenges.userId, userId), isOld));
  const spent = await db
    .insert(spentChallenges)
    .values({ userId, challenge, expiresAt })
    .onConflictDoNothing();
  if (spent.rowCount === 0) throw notAccepted();
  await db.update(passkeys).set({ counter }).where(eq(passkeys.id, passkey.id));
  return passkey;
}

function placeOf({ userId, workspaceId, write, action, facts, revision }: Demand): Place {
  const asked = [workspaceId, write.operation, write.args, action, facts, revision];
  return { workspaceId: `passkey of ${userId}`, id: hashToken(stringifyJson(asked)) };
}

function challengeIn(clientDataJSON: string): string {
  const clientData = tryParseJson(Buffer.from(clientDataJSON, 'base64url').toString());
  const challenge = z.object({ challenge: encoded }).safeParse(clientData).data?.challenge;
  if (!challenge) throw notAccepted();
  return challenge;
}

function expiryOf(challenge: string, demand: Demand): Date {
  const { keyring } = demand;
  try {
    return new Date(
      Number(keyring.open({ ...placeOf(demand), keyId: keyring.currentKeyId, ciphertext: challenge })),
    );
  } catch {
    throw new AppError(
      'CONFLICT',
      'This is not what the passkey confirmed: it has changed since. Nothing was done. Look again, then retry.',
    );
  }
}

/** Gives the authenticator's count of signatures. */
async function verify(
  response: AuthenticationResponseJSON,
  { credentialID: id, publicKey, counter }: Passkey,
  challenge: string,
  origin: string,
): Promise<number> {
  // Commands and workers load the services too, and never come here.
  const { verifyAuthenticationResponse } = await import('@simplewebauthn/server');
  const outcome = await verifyAuthenticationResponse({
    response,
    expectedChallenge: challenge,
    expectedOrigin: origin,
    expectedRPID: new URL(origin).hostname,
    credential: { id, counter, publicKey: new Uint8Array(Buffer.from(publicKey, 'base64')) },
    requireUserVerification: true,
  }).catch(() => undefined);
  if (!outcome?.verified) throw notAccepted();
  return outcome.authenticationInfo.newCounter;
}

function notAccepted(): AppError {
  return new AppError(
    'FORBIDDEN',
    'The passkey was not accepted, so nothing was done. It must be one of yours, check your PIN, face or finger, and answer each request anew.',
  );
}
