// Everything under /api/auth and /.well-known. better-auth has many more routes, and only those named here can be reached.
import { z } from 'zod';
import { AppError, type ErrorCode } from '@/lib/base/errors';
import { parseInput } from '@/lib/base/parse';
import { IDEMPOTENCY_HEADER } from '@/lib/base/terms/headers';
import type { Database } from '@/lib/platform/db/client';
import type { Mailer } from '@/lib/platform/mail/mailer';
import type { Keyring } from '@/lib/platform/vault/keyring';
import { beginAttempt, forgiveAttempt, type Limit, TooManyAttempts } from '@/lib/services/accounts/attempts';
import { changePassword, openResetLink, resetPasswordByLink } from '@/lib/services/accounts/passwords';
import { emailInput } from '@/lib/services/inputs';
import { writeOnce } from '@/lib/services/receipts';
import { hashToken } from '@/lib/services/tokens';
import type { Config } from '../config';
import { decide } from './oauth/consent';
import { createOauthRoutes } from './oauth/routes';
import { addressOf, browserWriteOf, type Route, readJson } from './requests';
import { secondFactorRoutes } from './second-factors/routes';
import type { Auth } from './server';
import { isMeantForAnother, personChanged, throwOutage, withCause } from './session';
import { needsSetupCode, requireSetupCode } from './setup-code';

/** One address cannot spend an account's whole allowance, so a lone guesser locks out nobody else. */
const MOST_FAILURES = { accountFromAddress: 10, account: 50, address: 100 };
const MOST_RESET_MAILS = 5;

const STATUSES: Partial<Record<ErrorCode, number>> = { UNAUTHENTICATED: 401, FORBIDDEN: 403, NOT_FOUND: 404 };

const withEmail = z.looseObject({ email: emailInput });

interface Dependencies {
  db: Database;
  auth: Auth;
  mailer: Mailer;
  config: Config;
  keyring: Keyring;
}

export function createAuthHandler({
  db,
  auth,
  mailer,
  config,
  keyring,
}: Dependencies): (request: Request) => Promise<Response> {
  async function findSession({ headers }: Request) {
    const found = await withCause(db, auth.api.getSession({ headers, query: { disableRefresh: true } }));
    if (found && isMeantForAnother(headers, found.user.id)) throw personChanged();
    return found;
  }

  async function requireSession(request: Request) {
    const found = await findSession(request);
    if (!found) throw new AppError('UNAUTHENTICATED', 'Your sign-in has expired. Sign in again.');
    return found;
  }

  async function limitFailures(
    action: string,
    request: Request,
    account: string | undefined,
    attempt: () => Promise<Response>,
  ): Promise<Response> {
    const address = addressOf(request, auth);
    const limits: Limit[] = [{ action, address, most: MOST_FAILURES.address }];
    if (account) {
      limits.push(
        { action, account, most: MOST_FAILURES.account },
        { action, account, address, most: MOST_FAILURES.accountFromAddress },
      );
    }
    await beginAttempt(db, limits);
    const response = await attempt();
    if (response.ok) await forgiveAttempt(db, limits);
    return response;
  }

  /** A tab keeps its key whatever is typed next, so the body is part of what names the write. */
  async function once(
    request: Request,
    body: unknown,
    callerId: string,
    write: (db: Database) => Promise<void>,
  ): Promise<Response> {
    const given = request.headers.get(IDEMPOTENCY_HEADER);
    const key = given && hashToken(JSON.stringify([given, body]));
    const name = new URL(request.url).pathname;
    await (key ? writeOnce({ db, keyring }, { callerId, key, name, content: name }, write) : write(db));
    return Response.json({ ok: true });
  }

  /** The body is written anew, so that better-auth reads the very address that was counted. */
  const forward: Route = async ({ url, method, headers: given }, body) => {
    const headers = new Headers(given);
    headers.set('content-type', 'application/json');
    headers.delete('content-length');
    const response = await auth.handler(new Request(url, { method, headers, body: JSON.stringify(body) }));
    if (response.status === 500) await throwOutage(db);
    return response;
  };

  const byEmail =
    (action: string): Route =>
    (request, input) => {
      const body = parseInput(withEmail, input);
      return limitFailures(action, request, body.email, () => forward(request, body));
    };

  /** For every route by which an account can come to be. */
  const guardingSetup =
    (route: Route): Route =>
    async (request, body) => {
      if (await needsSetupCode(db, config, request.headers))
        await requireSetupCode(db, { secret: auth.options.secret, address: addressOf(request, auth), body });
      return route(request, body);
    };

  const routes: Record<string, Route> = {
    'POST /api/auth/sign-in/email': byEmail('sign-in'),
    'POST /api/auth/sign-up/email': guardingSetup(byEmail('sign-up')),
    'POST /api/auth/sign-out': (request, body) => findSession(request).then(() => forward(request, body)),
    'GET /api/auth/get-session': forward,
    ...(config.oidc && {
      'POST /api/auth/sso/start': guardingSetup(forward),
      'GET /api/auth/sso/callback': forward,
    }),

    'POST /api/auth/password/forgot': async (request, body) => {
      const { email } = parseInput(withEmail, body);
      if (!config.smtpUrl)
        throw new AppError(
          'FORBIDDEN',
          'This server sends no e-mail. Ask whoever runs it to reset your password.',
        );
      return once(request, body, 'signed out', async () => {
        await beginAttempt(db, [
          { action: 'forgot', address: addressOf(request, auth), most: MOST_FAILURES.address },
          { action: 'forgot', account: email, most: MOST_RESET_MAILS },
        ]);
        const mail = await openResetLink(db, email);
        // Not awaited: neither the answer nor its delay may tell whether the account exists.
        if (mail) void mailer.send(mail);
      });
    },

    'POST /api/auth/password/reset': (request, body) =>
      limitFailures('reset', request, undefined, () =>
        once(request, body, 'signed out', (db) => resetPasswordByLink(db, body)),
      ),

    'POST /api/auth/password/change': async (request, body) => {
      const found = await requireSession(request);
      const person = { user: found.user, sessionId: found.session.id, channel: 'PERSON' } as const;
      return limitFailures('change', request, found.user.email, () =>
        once(request, body, found.user.id, (db) => changePassword(db, person, body)),
      );
    },

    'POST /api/auth/oauth2/consent': async (request, body) => {
      const { user, session } = await requireSession(request);
      const write = browserWriteOf(request, body, config);
      const asker = { db, keyring, user, write, hasSecondFactor: session.hasSecondFactor === true };
      return Response.json({ url: await decide(asker, body, (answer) => forward(request, answer)) });
    },

    ...secondFactorRoutes({ db, auth, config, keyring, forward, findSession, requireSession, limitFailures }),
  };
  const oauthRoutes = createOauthRoutes(db, auth, config);

  return async (request) => {
    const name = `${request.method} ${new URL(request.url).pathname}`;
    const oauthRoute = oauthRoutes[name];
    if (oauthRoute) return oauthRoute(request);
    try {
      const route = routes[name];
      if (!route) throw new AppError('NOT_FOUND', 'There is no such route.');
      return await route(request, request.method === 'POST' ? await readJson(request) : undefined);
    } catch (error) {
      if (error instanceof AppError) return refusal(error);
      throw error;
    }
  };
}

function refusal(error: AppError): Response {
  const body = { code: error.code, message: error.message, needs: error.needs };
  return error instanceof TooManyAttempts
    ? Response.json(body, { status: 429, headers: { 'retry-after': String(error.waitSeconds) } })
    : Response.json(body, { status: STATUSES[error.code] ?? 400 });
}
