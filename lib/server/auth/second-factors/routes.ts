// Passkeys and authenticator apps. The plugins get only the fields that are named here, and only after our own checks.
import { lt } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { parseInput } from '@/lib/base/parse';
import type { AuditAction } from '@/lib/base/terms/audit';
import { MAX_PASSWORD_LENGTH } from '@/lib/base/terms/passwords';
import { quote } from '@/lib/base/text';
import type { Database } from '@/lib/platform/db/client';
import { verifications } from '@/lib/platform/db/schema/auth';
import type { Keyring } from '@/lib/platform/vault/keyring';
import { beginAttempt } from '@/lib/services/accounts/attempts';
import { hasPassword, requirePassword } from '@/lib/services/accounts/passwords';
import {
  hasAuthenticatorApp,
  noteFactorRemoved,
  notePasskeyAdded,
  noteSecondFactor,
  removePasskey,
  requireOwnPasskey,
} from '@/lib/services/accounts/second-factors';
import { recordAccountAudit } from '@/lib/services/audit/record';
import { byId } from '@/lib/services/inputs';
import { requireAssertion } from '@/lib/services/passkeys/assertion';
import { hasPasskey, listPasskeys } from '@/lib/services/passkeys/records';
import { nameSchema } from '@/lib/workflow/document';
import type { Config } from '../../config';
import { addressOf, browserWriteOf, type Route } from '../requests';
import type { Auth } from '../server';
import { inOurWords } from './refusals';

const MOST_PASSKEYS = 20;
/** From one address, in one window. Each stores a challenge for five minutes. */
const MOST_CHALLENGES = 1000;
/** For an account with no password, so recent a sign-in stands in for one. */
const RECENT_SIGN_IN_MINUTES = 10;

const withPassword = z.object({ password: z.string().max(MAX_PASSWORD_LENGTH).optional() });
const withCode = z.object({
  code: z
    .string()
    .max(100)
    .transform((code) => code.replace(/\s/g, '')),
});
const withCredential = z.object({ response: z.looseObject({ id: z.base64url() }) });
const newPasskey = withCredential.extend({ name: nameSchema });

type Session = NonNullable<Awaited<ReturnType<Auth['api']['getSession']>>>;

interface Dependencies {
  db: Database;
  auth: Auth;
  config: Config;
  keyring: Keyring;
  forward: Route;
  findSession(request: Request): Promise<Session | null>;
  requireSession(request: Request): Promise<Session>;
  limitFailures(
    action: string,
    request: Request,
    account: string | undefined,
    attempt: () => Promise<Response>,
  ): Promise<Response>;
}

export function secondFactorRoutes(dependencies: Dependencies): Record<string, Route> {
  const { db, auth, config, keyring, findSession, requireSession, limitFailures } = dependencies;
  const forward: Route = (request, body) => dependencies.forward(request, body).then(inOurWords);

  /** The plugin serves these by GET, though they store a challenge and set a cookie. */
  async function beginCeremony(request: Request): Promise<Response> {
    await beginAttempt(db, [{ action: 'passkey', address: addressOf(request, auth), most: MOST_CHALLENGES }]);
    await db.delete(verifications).where(lt(verifications.expiresAt, new Date()));
    const { origin, pathname } = new URL(request.url);
    return forward(new Request(origin + pathname, { headers: request.headers }), undefined);
  }

  function requirePasskey(
    request: Request,
    body: unknown,
    { user }: Session,
    action: string,
    reason: string,
  ) {
    const write = browserWriteOf(request, body, config);
    return requireAssertion(db, { write, keyring, userId: user.id, action, reason });
  }

  /** All that the first passkey rests on. */
  async function requireOwnerWithoutPasskey(request: Request, body: unknown, { user, session }: Session) {
    if (!session.hasSecondFactor && (await hasAuthenticatorApp(db, user.id)))
      throw new AppError('FORBIDDEN', 'Give a code from your authenticator app first.', {
        needs: { secondFactor: true },
      });
    if (await hasPassword(db, user.id)) {
      const { password = '' } = parseInput(withPassword, body);
      await limitFailures('change', request, user.email, () =>
        requirePassword(db, user.id, password).then(done),
      );
    } else if (Date.now() - session.createdAt.getTime() > RECENT_SIGN_IN_MINUTES * 60_000) {
      throw new AppError(
        'FORBIDDEN',
        `Sign out and in again, then do this within ${RECENT_SIGN_IN_MINUTES} minutes.`,
      );
    }
  }

  /** Before any change to an account's second factors. Once it has a passkey, nothing else will do. */
  async function requireOwner(
    request: Request,
    body: unknown,
    found: Session,
    action: string,
  ): Promise<void> {
    if (!(await hasPasskey(db, found.user.id))) return requireOwnerWithoutPasskey(request, body, found);
    await requirePasskey(
      request,
      body,
      found,
      action,
      'Your account has a passkey, so a password is not enough.',
    );
  }

  const changeApp =
    (action: string, audited?: AuditAction): Route =>
    async (request, input) => {
      const found = await requireSession(request);
      const { id, email } = found.user;
      const body = parseInput(withPassword, input);
      await requireOwner(request, body, found, action);
      const response = await limitFailures('change', request, email, () => forward(request, body));
      if (response.ok && audited) {
        await noteFactorRemoved(db, id);
        await recordAccountAudit(db, id, { action: audited });
      }
      return response;
    };

  /** A code ends a sign-in that a password began, vouches for an open session, or is a new app's first. */
  const takeCode =
    (kind: 'app' | 'recovery'): Route =>
    async (request, input) => {
      const body = parseInput(withCode, input);
      const found = await findSession(request);
      const isFirst = found !== null && !(await hasAuthenticatorApp(db, found.user.id));
      if (isFirst && kind === 'recovery')
        throw new AppError(
          'CONFLICT',
          'Recovery codes work once the authenticator app has given its first code.',
        );
      const response = await limitFailures('code', request, found?.user.email, () => forward(request, body));
      if (!response.ok) return response;
      const { user } = await response.clone().json();
      if (found) await noteSecondFactor(db, found.session.id);
      if (isFirst) await recordAccountAudit(db, user.id, { action: 'account.add_authenticator' });
      if (kind === 'recovery') await recordAccountAudit(db, user.id, { action: 'account.use_recovery_code' });
      return response;
    };

  return {
    'POST /api/auth/passkey/generate-authenticate-options': beginCeremony,
    'POST /api/auth/passkey/verify-authentication': (request, body) =>
      limitFailures('code', request, undefined, () => forward(request, parseInput(withCredential, body))),

    'POST /api/auth/passkey/generate-register-options': async (request, body) => {
      const found = await requireSession(request);
      const { length } = await listPasskeys(db, found.user.id);
      if (length >= MOST_PASSKEYS)
        throw new AppError('CONFLICT', `An account has at most ${MOST_PASSKEYS} passkeys. Remove one first.`);
      // Asked again at the end. Here it keeps a mistyped password from leaving a useless passkey on the device.
      if (length === 0) await requireOwnerWithoutPasskey(request, body, found);
      return beginCeremony(request);
    },

    // The old passkey signs for this very new one, so that no other can be slipped in.
    'POST /api/auth/passkey/verify-registration': async (request, body) => {
      const found = await requireSession(request);
      const { user, session } = found;
      const added = parseInput(newPasskey, body);
      const isStored = (await listPasskeys(db, user.id)).some(
        (own) => own.credentialID === added.response.id,
      );
      if (isStored) return done();
      await requireOwner(request, body, found, `add the passkey ${quote(added.name)}`);
      const response = await forward(request, added);
      if (!response.ok) return response;
      await notePasskeyAdded(db, user.id, session.id, added.name);
      return done();
    },

    'POST /api/auth/passkey/remove': async (request, body) => {
      const found = await requireSession(request);
      const passkey = await requireOwnPasskey(db, found.user.id, parseInput(byId, body).id);
      await requireOwner(request, body, found, `remove the passkey ${quote(passkey.name)}`);
      await removePasskey(db, passkey);
      return done();
    },

    'POST /api/auth/passkey/vouch': async (request) => {
      const found = await requireSession(request);
      const { id, hasSecondFactor } = found.session;
      if (!hasSecondFactor)
        await requirePasskey(request, id, found, 'finish signing in', 'A second factor is required.');
      await noteSecondFactor(db, id);
      return done();
    },

    'POST /api/auth/two-factor/enable': changeApp('add an authenticator app'),
    'POST /api/auth/two-factor/disable': changeApp(
      'remove your authenticator app',
      'account.remove_authenticator',
    ),
    'POST /api/auth/two-factor/generate-backup-codes': changeApp(
      'make new recovery codes',
      'account.renew_recovery_codes',
    ),
    'POST /api/auth/two-factor/verify-totp': takeCode('app'),
    'POST /api/auth/two-factor/verify-backup-code': takeCode('recovery'),
  };
}

function done(): Response {
  return Response.json({ ok: true });
}
