import { createMcpHandler } from '@modelcontextprotocol/server';
import type { Query } from '@/graphql/api';
import { LOOKUPS_PER_REQUEST } from '@/graphql/server/limits';
import { createRateLimit } from '@/graphql/server/rate-limit';
import { AppError } from '@/lib/base/errors';
import { ENVIRONMENT_PARAMETER } from '@/lib/base/terms/mcp';
import { DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import { scopeToWorkspace } from '@/lib/platform/db/workspace-db';
import { explainFailure } from '@/lib/platform/outage';
import { concealerFor } from '@/lib/platform/vault/vault-mask';
import { requireEnvironment } from '@/lib/services/environments/records';
import { CHANGES_CHANNEL } from '@/lib/services/runs/updates';
import { challengeFor } from '../auth/oauth/discovery';
import { RunSignals } from '../run-signals';
import { apiFor, callerFor, type Dependencies } from './api';
import { identifyClient, type McpClient } from './identify';
import { ownTools } from './own-tools';
import { createToolServer } from './tool-server';
import { WorkflowTools } from './workflow-tools';

export const MAX_BODY_BYTES = 4 * 2 ** 20;

/** JSON-RPC leaves this code to the server. */
const SERVER_ERROR = -32000;

export interface McpEndpoint {
  handle(request: Request): Promise<Response>;
  /** Calls that wait for a run answer at once, with its id. */
  close(): Promise<void>;
}

/** `/api/mcp`. It keeps nothing between requests, so any web process can answer any of them. */
export function createMcpEndpoint(dependencies: Dependencies, databaseUrl: string): McpEndpoint {
  const { db, config, keyring, log } = dependencies;
  const spend = createRateLimit(config.apiRateLimit);
  const signals = new RunSignals(databaseUrl, CHANGES_CHANNEL, log);

  /** A batch of calls, or a wait for a run, is one request and many operations. */
  function meterFor({ id }: McpClient, { headers }: Request): () => Promise<void> {
    let operations = 0;
    let isSpent = false;
    return async () => {
      if (++operations % LOOKUPS_PER_REQUEST === 0) isSpent = (await spend(id, headers, 1)) !== undefined;
      if (isSpent)
        throw new AppError('FAILED', 'Too many requests. Try again in a minute.', { retryable: true });
    };
  }

  async function limit(id: string | null, { headers }: Request): Promise<Response | undefined> {
    const seconds = (await spend(id, headers, 1))?.headers.get('retry-after');
    if (!seconds) return undefined;
    return refusal(429, `Too many requests. Try again in ${seconds} s.`, { 'retry-after': seconds });
  }

  function turnAway(error: unknown, request: Request): Response {
    if (error instanceof AppError)
      return refusal(401, error.message, { 'www-authenticate': challengeFor(request, config) });
    log.error({ err: error }, 'An MCP request failed');
    const { failure, status, headers } = explainFailure(error);
    return refusal(status, failure.message, headers);
  }

  async function serve(client: McpClient, request: Request): Promise<Response> {
    const workspaceId = client.member.workspace.id;
    const environment = new URL(request.url).searchParams.get(ENVIRONMENT_PARAMETER);
    const unknown = environment !== null && (await whyUnknown(workspaceId, environment));
    if (unknown) return refusal(404, unknown);

    const meter = meterFor(client, request);
    const conceal = concealerFor(db, keyring, workspaceId);
    const send = apiFor(client, request, dependencies);
    const api: Query = (operation, variables) => meter().then(() => send(operation, variables));
    const services = { caller: callerFor(client, dependencies), conceal, signals, meter, log };
    const offer = {
      // They act on production unless told otherwise, which an environment's address would hide.
      own: environment === null ? ownTools(client, api, conceal) : undefined,
      published: new WorkflowTools(client, environment ?? DEFAULT_ENVIRONMENT, services),
    };
    return createMcpHandler(() => createToolServer(client, offer, dependencies), {
      maxRequestBodySize: MAX_BODY_BYTES,
      // Nothing is ever announced, and an open stream would outlive its token.
      maxSubscriptions: 0,
      onerror: (error) => log.debug({ err: error }, 'An MCP request was refused'),
    }).fetch(request);
  }

  async function whyUnknown(workspaceId: string, environment: string): Promise<string | undefined> {
    try {
      await requireEnvironment(scopeToWorkspace(db, workspaceId), environment);
      return undefined;
    } catch (error) {
      if (error instanceof AppError) return error.message;
      throw error;
    }
  }

  async function handle(request: Request): Promise<Response> {
    const response = await identifyClient(db, request)
      .then(async (client) => (await limit(client.id, request)) ?? serve(client, request))
      .catch(async (error) => (await limit(null, request)) ?? turnAway(error, request));
    response.headers.set('cache-control', 'no-store, no-transform');
    return response;
  }

  return { handle, close: () => signals.close() };
}

function refusal(status: number, message: string, headers: Record<string, string> = {}): Response {
  return Response.json(
    { jsonrpc: '2.0', id: null, error: { code: SERVER_ERROR, message } },
    { status, headers },
  );
}
