import type { Query } from '@/graphql/api';
import { inProcess } from '@/graphql/server/in-process';
import type { Context } from '@/graphql/server/schema/builder';
import { closedToKeys, requireScope } from '@/lib/base/terms/scopes';
import type { Logger } from '@/lib/platform/log';
import type { Caller } from '@/lib/services/service';
import type { McpClient } from './identify';

export type Dependencies = Omit<Context, 'request' | 'person' | 'actor' | 'followRun' | 'scopes'> & {
  log: Logger;
};

/** What services get: a client's role and scopes. */
export function callerFor<Shared extends Omit<Caller, 'actor'>>(
  { scopes, member }: McpClient,
  shared: Shared,
): Shared & Caller {
  return {
    ...shared,
    // Unlike a key's own queries, the tools' may read `viewer`, which names no permission: they ask it for the role.
    async actor(...permissions) {
      for (const permission of permissions) requireScope(scopes, permission);
      return member;
    },
  };
}

/** The GraphQL API with a client's role and scopes. */
export function apiFor(client: McpClient, request: Request, { log, ...shared }: Dependencies): Query {
  const closed = (): never => {
    throw closedToKeys();
  };
  const { scopes } = client;
  return inProcess({ ...callerFor(client, shared), request, scopes, person: closed, followRun: closed }, log);
}
