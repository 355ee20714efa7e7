// Tools as they run on the server, for a client of the MCP server.

import type { Query } from '@/graphql/api';
import { CreateWorkflow, SaveWorkflow } from '@/graphql/operations/workflows';
import { CONSEQUENTIAL_SCOPE } from '@/lib/base/terms/scopes';
import type { Conceal } from '@/lib/node-kit/secrets/conceal';
import type { Host } from '../host';
import { lacking, type Rights, requireUse } from './rights';

/** A draft runs nothing. Any other write passes the gate, whatever its tool declares. */
const DRAFT_WRITES: readonly unknown[] = [CreateWorkflow, SaveWorkflow];

/** `send` runs a query or a mutation with the same rights. */
export function remoteHost(rights: Rights, send: Query, conceal: Conceal): Host<'MCP'> {
  return {
    conceal,
    admit: async (tool) => requireUse(rights, tool),

    // The person gave their answer beforehand, as a scope.
    async ask() {
      if (!rights.scopes.includes(CONSEQUENTIAL_SCOPE)) throw lacking([CONSEQUENTIAL_SCOPE]);
    },

    async query(operation, variables, signal) {
      signal.throwIfAborted();
      return send(operation, variables);
    },

    async mutate(operation, variables, intent) {
      if (!DRAFT_WRITES.includes(operation)) await intent.authorize('write');
      return send(operation, variables);
    },

    proposeWrite: () => ({ action: 'change stored data', facts: [] }),

    // Revisions and the services' locks order the writes, and there is no screen to wait for or to tell.
    inTurn: (work) => work(),
    watch: () => async (answer) => answer,
    record: () => ({ report() {}, finish() {} }),
  };
}
