// What an MCP client calls. Each request is written anew for the provider, so that it holds only what is supported here.
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { parseInput } from '@/lib/base/parse';
import { knownScopes, SCOPE_NAMES } from '@/lib/base/terms/scopes';
import type { Database } from '@/lib/platform/db/client';
import { type Config, publicAddress } from '@/lib/server/config';
import { beginAttempt, TooManyAttempts } from '@/lib/services/accounts/attempts';
import { dropUnusedRegistrations, letAskForAnyScope } from '@/lib/services/mcp-clients/grants';
import { dropExpiredTokens, watchRefreshToken } from '@/lib/services/mcp-clients/tokens';
import { nameSchema } from '@/lib/workflow/document';
import { addressOf, readBody, readJson } from '../requests';
import type { Auth } from '../server';
import {
  CLIENT_AUTH_METHODS,
  GRANT_TYPES,
  RESOURCE_METADATA_PATH,
  resourceMetadata,
  serverMetadata,
} from './discovery';
import { CONSENT_PAGE, REFRESH_SCOPE } from './provider';

/** From one address, in one window. */
const MOST_REQUESTS = { 'oauth-register': 60, 'oauth-token': 1000 };

const AUTHORIZATION_PARAMETERS = [
  'response_type',
  'client_id',
  'redirect_uri',
  'state',
  'code_challenge',
  'code_challenge_method',
  'resource',
];

/** All that is stored of a registration. Whatever else a client says of itself is dropped. */
const registration = z.object({
  client_name: z
    .string()
    // Invisible characters could turn the consent page's words around.
    .transform((name) => name.replace(/\p{Cf}/gu, ''))
    .pipe(nameSchema)
    .default('Unnamed client'),
  redirect_uris: z
    .array(
      z
        .string()
        .max(500)
        .regex(/^[!-~]+$/, 'Percent-encode the address.'),
    )
    .min(1)
    .max(10),
  token_endpoint_auth_method: z.enum(CLIENT_AUTH_METHODS).optional(),
});

type Route = (request: Request) => Promise<Response>;

export function createOauthRoutes(db: Database, auth: Auth, config: Config): Record<string, Route> {
  const count = (action: keyof typeof MOST_REQUESTS, request: Request) =>
    beginAttempt(db, [{ action, address: addressOf(request, auth), most: MOST_REQUESTS[action] }]);

  async function register(request: Request): Promise<Response> {
    const client = parseInput(registration, await readJson(request));
    await count('oauth-register', request);
    const body = JSON.stringify({ ...client, grant_types: GRANT_TYPES });
    const headers = { 'content-type': 'application/json' };
    const response = await auth.handler(new Request(request.url, { method: 'POST', headers, body }));
    await dropUnusedRegistrations(db);
    return response;
  }

  /** Without the cookie the provider only checks and signs the request, so the person is asked every time. */
  async function authorize(request: Request): Promise<Response> {
    const url = new URL(request.url);
    const asked = knownScopes(url.searchParams.get('scope')?.split(' ') ?? []);
    const scope = [...(asked.length > 0 ? asked : SCOPE_NAMES), REFRESH_SCOPE].join(' ');
    const kept = [...url.searchParams].filter(([name]) => AUTHORIZATION_PARAMETERS.includes(name));
    url.search = String(new URLSearchParams([...kept, ['scope', scope]]));
    const home = publicAddress(config);
    if (holdsNul(url.searchParams))
      return Response.redirect(`${home}${CONSENT_PAGE}?error=invalid_request`, 302);

    await letAskForAnyScope(db, url.searchParams.get('client_id') ?? '');
    const answer = await auth.handler(new Request(url));
    const next = new URL(answer.headers.get('location') ?? `${CONSENT_PAGE}?error=server_error`, home);
    // Anyone can register any site, and a faulty request must not become a link that leads there unasked.
    const isToOtherSite = next.protocol === 'https:' && next.origin !== home;
    return Response.redirect(isToOtherSite ? home + CONSENT_PAGE + next.search : next, 302);
  }

  const withToken =
    (field: string): Route =>
    async (request) => {
      const body = new URLSearchParams(await readBody(request));
      if (holdsNul(body)) throw new AppError('INVALID_INPUT', 'Text cannot hold a NUL character.');
      if (field === 'token' && !body.get(field))
        throw new AppError('INVALID_INPUT', 'Name the token to revoke.');
      await count('oauth-token', request);
      await dropExpiredTokens(db);
      // The provider takes a wrong hint for the last word.
      body.delete('token_type_hint');
      const headers = [...request.headers].filter(([name]) => name === 'authorization');
      return watchRefreshToken(db, body.get(field) ?? '', () =>
        auth.handler(new Request(request.url, { method: 'POST', headers, body })),
      );
    };

  /** The provider refuses a token that is unknown or already revoked, where RFC 7009 asks for a 200. */
  async function revoke(request: Request): Promise<Response> {
    const answer = await withToken('token')(request);
    const isGone = answer.status === 400 && (await answer.clone().json()).error !== 'invalid_client';
    return isGone ? new Response() : answer;
  }

  const describeResource: Route = async (request) => Response.json(resourceMetadata(request, config));
  const describeServer: Route = async () => Response.json(serverMetadata(config));
  return {
    [`GET ${RESOURCE_METADATA_PATH}`]: describeResource,
    'GET /.well-known/oauth-authorization-server/api/auth': describeServer,
    // Clients of older versions of MCP look at the root.
    'GET /.well-known/oauth-protected-resource': describeResource,
    'GET /.well-known/oauth-authorization-server': describeServer,
    'GET /api/auth/oauth2/authorize': authorize,
    'POST /api/auth/oauth2/register': refusingAs('invalid_client_metadata', register),
    'POST /api/auth/oauth2/token': refusingAs('invalid_request', withToken('refresh_token')),
    'POST /api/auth/oauth2/revoke': refusingAs('invalid_request', revoke),
  };
}

/** The provider would pass it to the database, which fails on one. */
function holdsNul(parameters: URLSearchParams): boolean {
  return String(parameters).includes('%00');
}

/** Clients understand refusals only in OAuth's own shape. */
function refusingAs(code: string, route: Route): Route {
  return (request) =>
    route(request).catch((error) => {
      if (!(error instanceof AppError)) throw error;
      if (!(error instanceof TooManyAttempts))
        return Response.json({ error: code, error_description: error.message }, { status: 400 });
      return Response.json(
        { error: 'too_many_requests', error_description: error.message },
        { status: 429, headers: { 'retry-after': String(error.waitSeconds) } },
      );
    });
}
