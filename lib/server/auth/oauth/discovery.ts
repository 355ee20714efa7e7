// How an MCP client finds out where to send its person: RFC 9728 and RFC 8414.
import { MCP_PATH } from '@/lib/base/terms/mcp';
import { SCOPE_NAMES } from '@/lib/base/terms/scopes';
import { type Config, publicAddress } from '@/lib/server/config';

export const RESOURCE_METADATA_PATH = `/.well-known/oauth-protected-resource${MCP_PATH}`;
export const CLIENT_AUTH_METHODS = ['none', 'client_secret_basic', 'client_secret_post'] as const;
export const GRANT_TYPES = ['authorization_code', 'refresh_token'] as const;

/** The public address, and the names under which this machine reaches itself. */
function ownOrigins(config: Config): string[] {
  const local = ['localhost', '127.0.0.1', '[::1]'].map((name) => `http://${name}:${config.port}`);
  return [...new Set([publicAddress(config), ...local].map((address) => new URL(address).origin))];
}

/** A client checks that the resource is the address it called, so the name that it used is kept if it is ours. */
function originFor({ url }: Request, config: Config): string {
  const { origin } = new URL(url);
  return ownOrigins(config).includes(origin) ? origin : publicAddress(config);
}

export function mcpAddresses(config: Config): string[] {
  return ownOrigins(config).map((origin) => origin + MCP_PATH);
}

/** The `WWW-Authenticate` header of the MCP server's 401. */
export function challengeFor(request: Request, config: Config): string {
  const error = request.headers.has('authorization') ? 'error="invalid_token", ' : '';
  return `Bearer ${error}resource_metadata="${originFor(request, config)}${RESOURCE_METADATA_PATH}"`;
}

export function resourceMetadata(request: Request, config: Config): object {
  return {
    resource: originFor(request, config) + MCP_PATH,
    resource_name: 'Flowgrid',
    authorization_servers: [issuerOf(config)],
    scopes_supported: SCOPE_NAMES,
    bearer_methods_supported: ['header'],
  };
}

/** The provider's own document would also list what the routes keep closed, such as introspection and DPoP. */
export function serverMetadata(config: Config): object {
  const issuer = issuerOf(config);
  return {
    issuer,
    authorization_endpoint: `${issuer}/oauth2/authorize`,
    token_endpoint: `${issuer}/oauth2/token`,
    registration_endpoint: `${issuer}/oauth2/register`,
    revocation_endpoint: `${issuer}/oauth2/revoke`,
    scopes_supported: SCOPE_NAMES,
    response_types_supported: ['code'],
    grant_types_supported: GRANT_TYPES,
    code_challenge_methods_supported: ['S256'],
    token_endpoint_auth_methods_supported: CLIENT_AUTH_METHODS,
    revocation_endpoint_auth_methods_supported: CLIENT_AUTH_METHODS,
    authorization_response_iss_parameter_supported: true,
  };
}

function issuerOf(config: Config): string {
  return `${publicAddress(config)}/api/auth`;
}
