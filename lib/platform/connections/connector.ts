import { and, eq, type SQL } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import type {
  ConnectedOutbound,
  ConnectionAccess,
  ConnectionTest,
  Dial,
  Outbound,
  ServerSignIn,
} from '@/lib/node-kit/abilities/network';
import { firstOrigin } from '@/lib/node-kit/connection-hosts';
import {
  apiOf,
  type ConnectionType,
  type ConnectionTypes,
  requireConnectionType,
} from '@/lib/node-kit/define-connection';
import { explainFailure } from '@/lib/node-kit/server/http/outbound';
import type { Database } from '@/lib/platform/db/client';
import { connections } from '@/lib/platform/db/schema/vault';
import { scopeToWorkspace } from '@/lib/platform/db/workspace-db';
import { ehloName } from '@/lib/platform/mail/ehlo-name';
import { countTokens } from '@/lib/platform/models/count-tokens';
import { type MeteredEndpoint, modelAt } from '@/lib/platform/models/endpoint';
import { guardingSecrets } from '@/lib/platform/outbound/outbound';
import type { Keyring } from '@/lib/platform/vault/keyring';
import { Mask } from '@/lib/platform/vault/mask';
import type { SecretFinder } from '@/lib/platform/vault/secret-finder';
import { readVaultMask } from '@/lib/platform/vault/vault-mask';
import { signedOutbound } from './signed-outbound';
import { type ConnectionRow, type OpenConnection, openConnection, type Tokens } from './store';
import { requestTokens } from './token-endpoint';

const ANSWER_SECONDS = 15;

const REFUSALS: Record<number, string> = {
  401: 'The service refused the credential.',
  403: 'The service forbids this request. The credential may be right: check its permissions or scopes, and whether the service limits who may call it, or how often.',
};

export interface Check {
  ok: boolean;
  message: string;
}

interface Services {
  db: Database;
  keyring: Keyring;
  outbound: Outbound;
  dial: Dial;
  publicUrl?: string;
  types: ConnectionTypes;
  /** By type, for those that have their own. */
  tests: Partial<Record<string, () => Promise<{ default: ConnectionTest }>>>;
}

type Named = Pick<ConnectionRow, 'workspaceId' | 'environment' | 'name'>;

/** Uses connections without handing their secrets over. It reaches the network: never call it in a transaction. */
export class Connector {
  readonly #services: Services;

  constructor(services: Services) {
    this.#services = services;
  }

  /** With an empty name, requests carry no credential. `mask` learns every secret that is sent. */
  async outboundFor(named: Named, mask: Mask): Promise<ConnectedOutbound> {
    if (named.name === '') return guardingSecrets(this.#services.outbound, mask);
    return signedOutbound(await this.#openNamed(named, mask), { ...this.#services, mask });
  }

  /** Finds what people entered in the workspace's vault, to mask it. */
  async vaultFinder(workspaceId: string): Promise<SecretFinder> {
    return (await readVaultMask(this.#services.db, this.#services.keyring, workspaceId)).entered;
  }

  /** For `languageModel`. `mask` learns the key. */
  async modelEndpoint(named: Named, mask: Mask): Promise<MeteredEndpoint> {
    const connection = await this.#openNamed(named, mask);
    if (connection.definition.family !== 'model')
      throw new AppError('INVALID_INPUT', 'The connection is not one to a model. Choose another.');
    const db = scopeToWorkspace(this.#services.db, named.workspaceId);
    return {
      ...modelAt(connection.definition, connection.settings),
      send: signedOutbound(connection, { ...this.#services, mask }),
      count: (model, used) => countTokens(db, model, used),
    };
  }

  /** For a server that does not speak HTTP. `mask` learns the password. */
  async signIn<Client>(
    named: Named,
    { type, mask, signal }: { type: ServerSignIn<Client>; mask: Mask; signal: AbortSignal },
  ): Promise<Client> {
    const connection = await this.#openNamed(named, mask);
    if (connection.type !== type.id) {
      const { title } = requireConnectionType(this.#services.types, type.id);
      throw new AppError('INVALID_INPUT', `The connection is not of the type ${title}. Choose another.`);
    }
    return type.open(this.#accessTo(connection, mask, signal));
  }

  /** Unless the type has its own, sends one GET as a node would. Only the status is reported, since a body could echo the secret. */
  async test(connection: ConnectionRow): Promise<Check> {
    const type = requireConnectionType(this.#services.types, connection.type);
    const ownTest = type.test ? undefined : await this.#services.tests[type.id]?.();
    if (ownTest) {
      return this.ask(connection, async (access) => access.mask(await ownTest.default(access))).then(
        (message) => ({ ok: true, message }),
        (error) =>
          error instanceof AppError ? { ok: false, message: error.message } : Promise.reject(error),
      );
    }
    const { url, headers, hint } = testRequestOf(type, connection);
    if (connection.hosts.length === 0) return { ok: false, message: 'It has no host to be tested on.' };
    if (!url) return { ok: false, message: 'Every host is a wildcard. Give the connection a test URL.' };
    const mask = new Mask();
    try {
      const send = await this.outboundFor(connection, mask);
      const signal = AbortSignal.timeout(ANSWER_SECONDS * 1000);
      const { status, body } = await send(url, {
        headers,
        signal,
      });
      body.destroy();
      const ok = status >= 200 && status < 300;
      const advice = REFUSALS[status] ?? hint;
      return { ok, message: `GET ${url.host}${url.pathname} answered ${status}.${ok ? '' : ` ${advice}`}` };
    } catch (error) {
      return { ok: false, message: mask.text(explainFailure(url, error)) };
    }
  }

  /** Trades the code that a consent page gave for tokens. */
  async redeem(
    { workspaceId, id, generation }: Pick<ConnectionRow, 'workspaceId' | 'id' | 'generation'>,
    grant: { code: string; code_verifier: string; redirect_uri: string },
  ): Promise<Tokens> {
    const mask = new Mask();
    mask.add(grant.code, grant.code_verifier);
    const which = and(eq(connections.id, id), eq(connections.generation, generation));
    const { values } = await this.#open(workspaceId, which, mask);
    return requestTokens(values, { grant_type: 'authorization_code', ...grant }, { ...this.#services, mask });
  }

  /** Runs a folder's own code with the connection, for a person who waits. A failure is an `AppError`, masked. */
  async ask<Result>(
    { workspaceId, id }: ConnectionRow,
    work: (access: ConnectionAccess) => Promise<Result>,
  ): Promise<Result> {
    const mask = new Mask();
    mask.addVault(await this.vaultFinder(workspaceId), () => false);
    const signal = AbortSignal.timeout(ANSWER_SECONDS * 1000);
    try {
      const connection = await this.#open(workspaceId, eq(connections.id, id), mask);
      return await work(this.#accessTo(connection, mask, signal));
    } catch (error) {
      if (signal.aborted)
        throw new AppError('FAILED', `No answer within ${ANSWER_SECONDS} seconds.`, { retryable: true });
      throw new AppError('FAILED', mask.text(error instanceof Error ? error.message : String(error)));
    }
  }

  #accessTo(connection: OpenConnection, mask: Mask, signal: AbortSignal): ConnectionAccess {
    return {
      values: connection.values,
      send: signedOutbound(connection, { ...this.#services, mask }),
      dial: this.#services.dial,
      ownHost: ehloName(this.#services.publicUrl),
      mask: (text) => mask.text(text),
      signal,
    };
  }

  #openNamed({ workspaceId, environment, name }: Named, mask: Mask): Promise<OpenConnection> {
    return this.#open(
      workspaceId,
      and(eq(connections.environment, environment), eq(connections.name, name)),
      mask,
    );
  }

  async #open(workspaceId: string, which: SQL | undefined, mask: Mask): Promise<OpenConnection> {
    const db = scopeToWorkspace(this.#services.db, workspaceId);
    const connection = await openConnection(db, which, { ...this.#services, mask });
    if (connection) return connection;
    throw new AppError('NOT_FOUND', 'It has been deleted or changed. Choose a connection again.');
  }
}

function testRequestOf(
  type: ConnectionType,
  { settings, testUrl, hosts }: ConnectionRow,
): { url: URL | undefined; headers?: Record<string, string>; hint: string } {
  if (type.test) return { ...type.test, url: new URL(apiOf(type, settings) + type.test.path) };
  const url = testUrl ? new URL(testUrl) : firstOrigin(hosts);
  return { url, hint: 'Give the connection a test URL that answers a GET.' };
}
