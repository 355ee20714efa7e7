import type { Auth } from '@/lib/auth/server';
import type { Database } from '@/lib/db/client';
import type { Mailer } from '@/lib/mail/mailer';
import type { Config } from '@/lib/server/config';
import type { Logger } from '@/lib/server/log';
import type { Facilities } from '@/lib/services/service';
import type { Context } from './schema/builder';
import { createEndpoint } from './server/endpoint';
import { refusal, toPublicError } from './server/errors';
import { type Identity, identify } from './server/identify';
import { LIMITS, LOOKUPS_PER_REQUEST, MAX_LOOKUPS, SIGNED_OUT_LIMITS, tooManyLookups } from './server/limits';
import { createRateLimit } from './server/rate-limit';

interface Dependencies extends Facilities {
  db: Database;
  auth: Auth;
  mailer: Mailer;
  config: Config;
  log: Logger;
}

export function createGraphqlHandler({
  db,
  auth,
  mailer,
  config,
  log,
  ...facilities
}: Dependencies): (request: Request) => Promise<Response> {
  const forMembers = createEndpoint(LIMITS, log);
  const forSignedOut = createEndpoint(SIGNED_OUT_LIMITS, log);
  const spend = createRateLimit(config.apiRateLimit);

  async function execute(request: Request, { id, person, scopes, ...identity }: Identity): Promise<Response> {
    let lookups = 0;
    const actor: Context['actor'] = (...permissions) =>
      ++lookups > MAX_LOOKUPS ? Promise.reject(tooManyLookups()) : identity.actor(...permissions);
    const endpoint = id === null ? forSignedOut : forMembers;
    const response = await endpoint(request, {
      ...facilities,
      db,
      request,
      config,
      mailer,
      person,
      actor,
      scopes,
    });
    await spend(id, request.headers, Math.floor(Math.min(lookups, MAX_LOOKUPS) / LOOKUPS_PER_REQUEST));
    return response;
  }

  async function answer(request: Request): Promise<Response> {
    let identity: Identity;
    try {
      identity = await identify(db, auth, request.headers);
    } catch (error) {
      return (await spend(null, request.headers, 1)) ?? refusal(toPublicError(error, log));
    }
    const response = (await spend(identity.id, request.headers, 1)) ?? (await execute(request, identity));
    for (const cookie of identity.renewedCookies) response.headers.append('set-cookie', cookie);
    return response;
  }

  return async (request) => {
    const response = await answer(request);
    response.headers.set('cache-control', 'no-store');
    return response;
  };
}
