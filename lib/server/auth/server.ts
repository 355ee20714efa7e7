import { betterAuth } from 'better-auth';
import { drizzleAdapter } from 'better-auth/adapters/drizzle';
import { APIError, createAuthMiddleware } from 'better-auth/api';
import { eq } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { parseInput } from '@/lib/base/parse';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '@/lib/base/terms/passwords';
import { type Database, transaction } from '@/lib/platform/db/client';
import {
  accounts,
  passkeys,
  sessions,
  twoFactors,
  users,
  verifications,
} from '@/lib/platform/db/schema/auth';
import * as oauthTables from '@/lib/platform/db/schema/oauth';
import type { Logger } from '@/lib/platform/log';
import { outageOf } from '@/lib/platform/outage';
import { recordAccountAudit } from '@/lib/services/audit/record';
import { type Applicant, admit, settleIn } from '@/lib/services/workspaces/sign-up';
import { nameSchema } from '@/lib/workflow/document';
import { type Config, publicAddress } from '../config';
import { CLIENT_ADDRESS_HEADER } from './client-address';
import { CONSENT_PAGE, mcpOauthProvider } from './oauth/provider';
import { carriedInto, completesSignIn, secondFactorPlugins } from './second-factors/plugins';
import { mayBeExtended, singleSignOn } from './single-sign-on';

interface Dependencies {
  db: Database;
  config: Config;
  secret: string;
  log: Logger;
}

export type Auth = ReturnType<typeof createAuth>;

export function createAuth({ db, config, secret, log }: Dependencies) {
  const applicantOf = (body: { email?: unknown; invitation?: unknown } | undefined): Applicant => ({
    email: String(body?.email),
    invitationToken: typeof body?.invitation === 'string' ? body.invitation : undefined,
    openSignup: config.openSignup,
  });

  return betterAuth({
    appName: 'Flowgrid',
    secret,
    baseURL: publicAddress(config),
    database: drizzleAdapter(db, {
      provider: 'pg',
      usePlural: true,
      schema: { users, sessions, accounts, verifications, passkeys, twoFactors, ...oauthTables },
    }),
    emailAndPassword: {
      enabled: true,
      autoSignIn: true,
      minPasswordLength: MIN_PASSWORD_LENGTH,
      maxPasswordLength: MAX_PASSWORD_LENGTH,
    },
    plugins: [
      mcpOauthProvider(db, config),
      ...secondFactorPlugins(db, config),
      ...(config.oidc ? [singleSignOn(config.oidc, { db, config, log })] : []),
    ],
    session: {
      // The passkey plugin would take a young session for proof. Our routes ask for more.
      freshAge: 0,
      additionalFields: { hasSecondFactor: { type: 'boolean', required: false, input: false } },
    },
    telemetry: { enabled: false },
    // Its limiter counts successes too, and knows no accounts. routes.ts has ours.
    rateLimit: { enabled: false },
    logger: { level: 'warn', log: (level, message) => log.debug({ authLevel: level }, message) },
    onAPIError: {
      errorURL: CONSENT_PAGE,
      onError(error) {
        // Or better-auth would answer with a bare 500.
        if (outageOf(error)) throw error;
        if (!(error instanceof APIError)) log.error({ err: error }, 'An auth request failed');
      },
    },
    advanced: {
      cookiePrefix: 'flowgrid',
      useSecureCookies: config.publicUrl?.startsWith('https:') ?? false,
      // The front door guards these routes like all others, under whichever name the host is reached.
      disableCSRFCheck: true,
      ipAddress: { ipAddressHeaders: [CLIENT_ADDRESS_HEADER] },
      database: { generateId: () => newId() },
    },
    databaseHooks: {
      session: {
        create: {
          before: async (session, request) => ({ data: { ...session, ...carriedInto(request) } }),
          async after({ userId }, request) {
            if (await completesSignIn(db, userId, request))
              await recordAccountAudit(db, userId, { action: 'account.sign_in' });
          },
        },
        update: {
          async before(change, request) {
            const session = request?.context.session?.session;
            if (!session || (await mayBeExtended(db, session))) return;
            return { data: { ...change, expiresAt: session.expiresAt } };
          },
        },
      },
    },
    hooks: {
      before: createAuthMiddleware(async ({ path, body }) => {
        if (path !== '/sign-up/email') return;
        await asAuthError(async () => {
          await admit(db, applicantOf(body));
          parseInput(nameSchema, body?.name ?? '');
        });
      }),
      after: createAuthMiddleware(async ({ path, body, context }) => {
        const user = context.newSession?.user;
        if (path !== '/sign-up/email' || !user) return;
        try {
          await asAuthError(() => transaction(db, (tx) => settleIn(tx, user.id, applicantOf(body))));
        } catch (error) {
          await db.delete(users).where(eq(users.id, user.id));
          throw error;
        }
      }),
    },
  });
}

async function asAuthError(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    throw new APIError(error.code === 'FORBIDDEN' ? 'FORBIDDEN' : 'BAD_REQUEST', {
      code: error.code,
      message: error.message,
    });
  }
}
