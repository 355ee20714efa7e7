import { passkey } from '@better-auth/passkey';
import type { BetterAuthPlugin, GenericEndpointContext } from 'better-auth';
import { APIError } from 'better-auth/api';
import { twoFactor } from 'better-auth/plugins/two-factor';
import { eq } from 'drizzle-orm';
import type { Database } from '@/lib/platform/db/client';
import { passkeys } from '@/lib/platform/db/schema/auth';
import { hasPassword } from '@/lib/services/accounts/passwords';
import { hasAuthenticatorApp } from '@/lib/services/accounts/second-factors';
import { type Config, publicAddress } from '../../config';

const GIVE_A_FACTOR = [
  '/passkey/verify-authentication',
  '/two-factor/verify-totp',
  '/two-factor/verify-backup-code',
];

export function secondFactorPlugins(db: Database, config: Config): BetterAuthPlugin[] {
  return [
    passkey({
      origin: publicAddress(config),
      authenticatorSelection: { userVerification: 'required' },
      authentication: { afterVerification: ({ clientData }) => refuseProvidersPeople(db, clientData.id) },
    }),
    twoFactor({ allowPasswordless: true }),
  ];
}

/** Or someone whom the identity provider has disabled would keep a way in. */
async function refuseProvidersPeople(db: Database, credentialId: string): Promise<void> {
  const [used] = await db.select().from(passkeys).where(eq(passkeys.credentialID, credentialId));
  if (used && (await hasPassword(db, used.userId))) return;
  throw new APIError('FORBIDDEN', {
    code: 'FORBIDDEN',
    message: 'This account signs in through single sign-on. Its passkey confirms things after that.',
  });
}

/** The plugin swaps the session when an authenticator app is added or removed. That is no new sign-in. */
function replacedBy(request: GenericEndpointContext | null) {
  return request?.path.startsWith('/two-factor/') ? request.context.session?.session : undefined;
}

/** What a new session gets from the request that makes it. */
export function carriedInto(request: GenericEndpointContext | null): {
  hasSecondFactor?: true;
  expiresAt?: Date;
} {
  const replaced = replacedBy(request);
  return {
    ...(GIVE_A_FACTOR.includes(request?.path ?? '') && { hasSecondFactor: true }),
    ...(replaced && { expiresAt: replaced.expiresAt }),
  };
}

/** With an authenticator app, the session that a password makes is dropped at once, until the code comes. */
export async function completesSignIn(
  db: Database,
  userId: string,
  request: GenericEndpointContext | null,
): Promise<boolean> {
  if (request?.path === '/sign-in/email') return !(await hasAuthenticatorApp(db, userId));
  return !replacedBy(request);
}
