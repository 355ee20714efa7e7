// The authorization code flow of RFC 6749, with PKCE (RFC 7636).

import { and, eq, gt, lt } from 'drizzle-orm';
import { calculatePKCECodeChallenge, generateRandomCodeVerifier } from 'oauth4webapi';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { quote } from '@/lib/base/text';
import { connectionType } from '@/lib/catalogue/connection-types';
import { storeTokens, type Tokens } from '@/lib/platform/connections/store';
import type { Database } from '@/lib/platform/db/client';
import { oauthAttempts } from '@/lib/platform/db/schema/vault';
import { byId } from '../inputs';
import { aboutVault } from '../passkeys/stakes';
import { type Caller, defineRead, defineWrite } from '../service';
import { hashToken, newToken } from '../tokens';
import { recordCheck } from './check';
import { auditOf, requireConnection } from './read';

const MINUTES_TO_CONSENT = 10;

type Attempt = typeof oauthAttempts.$inferSelect;

export function oauthRedirectUrl(origin: string): string {
  return `${origin}/api/oauth/callback`;
}

/** Gives the address of the provider's consent page. */
export const startSignIn = defineWrite({
  permission: 'vault:manage',
  input: byId.extend({ origin: z.string() }),
  passkey: aboutVault('sign in to the service of', ({ db }, { id }) => requireConnection(db, id)),
  async run({ db, actor, audit }, { id, origin }) {
    const connection = await requireConnection(db, id);
    if (connectionType(connection.type).grant !== 'authorization_code') {
      throw new AppError('CONFLICT', `${quote(connection.name)} is of a type that needs no sign-in.`);
    }
    const state = `${newToken().token}.${actor.workspace.id}`;
    const codeVerifier = generateRandomCodeVerifier();
    const redirectUrl = oauthRedirectUrl(origin);
    await db.delete(oauthAttempts, lt(oauthAttempts.expiresAt, new Date()));
    await db.insert(oauthAttempts, {
      stateHash: hashToken(state),
      connectionId: id,
      generation: connection.generation,
      userId: actor.user.id,
      codeVerifier,
      redirectUrl,
      expiresAt: new Date(Date.now() + MINUTES_TO_CONSENT * 60_000),
    });
    audit({ action: 'connection.start_sign_in', ...auditOf(connection) });

    const { authorizationUrl = '', clientId, scope, audience } = connection.settings;
    const url = new URL(authorizationUrl);
    const query = {
      response_type: 'code',
      client_id: clientId,
      redirect_uri: redirectUrl,
      scope,
      audience,
      state,
      code_challenge: await calculatePKCECodeChallenge(codeVerifier),
      code_challenge_method: 'S256',
    };
    for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
    return url.href;
  },
});

/** Where the person set out from, which is known even once the attempt has expired. It proves nothing. */
export function workspaceOfState(state: string): string | null {
  return state.split('.')[1] ?? null;
}

/** A state works once, for the person who was given it. */
export async function takeAttempt(db: Database, userId: string, state: string): Promise<Attempt | undefined> {
  const { stateHash, expiresAt } = oauthAttempts;
  const [attempt] = await db
    .delete(oauthAttempts)
    .where(and(eq(stateHash, hashToken(state)), eq(oauthAttempts.userId, userId), gt(expiresAt, new Date())))
    .returning();
  return attempt;
}

const redeem = defineRead({
  permission: 'vault:manage',
  input: z.object({
    attempt: z.custom<Attempt>(),
    code: z.string().nullable(),
    error: z.string().nullable(),
  }),
  async run({ connector }, { attempt, code, error }): Promise<{ tokens?: Tokens; message: string }> {
    if (!code) return { message: `The service did not allow the sign-in (${quote(error ?? 'no code')}).` };
    try {
      const tokens = await connector.redeem(
        { ...attempt, id: attempt.connectionId },
        { code, code_verifier: attempt.codeVerifier, redirect_uri: attempt.redirectUrl },
      );
      return { tokens, message: 'Signed in to the service.' };
    } catch (failure) {
      if (failure instanceof AppError) return { message: failure.message };
      throw failure;
    }
  },
});

/** The passkey was asked for as the sign-in began. */
const recordSignIn = defineWrite({
  permission: 'vault:manage',
  input: byId.extend({ generation: z.int(), tokens: z.custom<Tokens>().optional(), message: z.string() }),
  passkey: 'never',
  async run({ db, keyring, audit }, { id, generation, tokens, message }) {
    const connection = await requireConnection(db, id);
    const ok = tokens !== undefined && (await storeTokens(db, keyring, { id, generation }, tokens));
    const isOutdated = connection.generation !== generation;
    await recordCheck(db, id, {
      ok,
      message: isOutdated ? 'It was changed during the sign-in. Sign in again.' : message,
    });
    audit({ action: 'connection.sign_in', ...auditOf(connection, { ok }) });
    return { ok, environment: connection.environment };
  },
});

/** In two parts, so that no transaction waits for the network. Why it failed is kept with the connection. */
export async function finishSignIn(
  caller: Caller,
  attempt: Attempt,
  answer: URLSearchParams,
): Promise<{ ok: boolean; environment: string }> {
  const outcome = await redeem(caller, { attempt, code: answer.get('code'), error: answer.get('error') });
  return recordSignIn(caller, { id: attempt.connectionId, generation: attempt.generation, ...outcome });
}
