import { Agent, buildConnector } from 'undici';
import type { Outbound } from '@/lib/node-kit/abilities/network';
import type { Mask } from '@/lib/platform/vault/mask';
import { AddressGuard, type Resolver, resolveByDns } from './address-guard';
import { exchange } from './exchange';
import { followRedirects } from './redirects';

/** The guard sits where sockets are opened, so it also meets each hop of a redirect. */
export function createOutbound(allowHosts: readonly string[], resolve: Resolver = resolveByDns): Outbound {
  const guard = new AddressGuard(allowHosts, resolve);
  const checking = guardedAgent(guard);
  const trusting = guardedAgent(guard, { rejectUnauthorized: false });
  const send: Outbound = (url, init) => exchange(init.anyCertificate ? trusting : checking, url, init);
  return (url, init) => followRedirects(send, url, init);
}

/** Tells redirects of the secrets that a step knows. */
export function guardingSecrets(send: Outbound, mask: Pick<Mask, 'finds'>): Outbound {
  return (url, init) => send(url, { ...init, holdsSecret: (text) => mask.finds(text) });
}

function guardedAgent(guard: AddressGuard, tls: { rejectUnauthorized?: boolean } = {}): Agent {
  const connect = buildConnector({ lookup: guard.lookup, ...tls });
  return new Agent({
    // Each request brings its own deadline, which may be longer than undici's.
    headersTimeout: 0,
    bodyTimeout: 0,
    connect(options, callback) {
      const refusal = guard.refuseLiteral(options.hostname);
      if (refusal) callback(refusal, null);
      else connect(options, callback);
    },
  });
}
