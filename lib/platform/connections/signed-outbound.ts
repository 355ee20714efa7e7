import { Headers } from 'undici';
import {
  type ConnectedOutbound,
  type Outbound,
  type Reply,
  RequestRefused,
} from '@/lib/node-kit/abilities/network';
import { allowsUrl } from '@/lib/node-kit/connection-hosts';
import { apiOf, bearer, type Credential, credentialOf } from '@/lib/node-kit/define-connection';
import { followRedirects } from '@/lib/platform/outbound/redirects';
import { AccessToken, type TokenServices } from './access-token';
import type { OpenConnection } from './store';

type Init = Parameters<Outbound>[1];

/**
 * Sends requests with a connection's credential, to its hosts alone, at each hop of a redirect.
 * Messages do not name the connection, because agents read them.
 */
export function signedOutbound(connection: OpenConnection, services: TokenServices): ConnectedOutbound {
  const { outbound, mask } = services;
  const { definition: type, values } = connection;
  const accessToken = new AccessToken(connection, services);

  function sendWith(credential: Credential, url: URL, init: Init): Promise<Reply> {
    if (credential.secret === '') return outbound(url, init);
    mask.add(credential.secret);
    return outbound(...attach(credential, url, init));
  }

  async function sendSigned(url: URL, init: Init): Promise<Reply> {
    const credential = credentialOf(type, values, url);
    if (credential) return sendWith(credential, url, init);
    if (!type.grant) throw new RequestRefused('The connection is not one for HTTP requests. Choose another.');
    const { signal } = init;
    const token = await accessToken.get({ signal });
    const response = await sendWith(bearer(token), url, init);
    if (response.status !== 401) return response;
    response.body.destroy();
    return sendWith(bearer(await accessToken.get({ rejected: token, signal })), url, init);
  }

  const send: Outbound = async (firstUrl, firstInit) => {
    if (!allowsUrl(connection.hosts, firstUrl)) {
      throw new RequestRefused(
        `The connection may not be sent to ${firstUrl.origin}. Change the URL, or ask an admin to add it to the connection's hosts.`,
      );
    }
    // Once a request has left the hosts, a stranger chooses where it goes, so it stays unsigned.
    let isSigned = true;
    const sendHop: Outbound = (url, init) => (isSigned ? sendSigned(url, init) : outbound(url, init));
    return followRedirects(
      sendHop,
      firstUrl,
      { ...firstInit, anyCertificate: false, holdsSecret: (text) => !isSigned && mask.finds(text) },
      (from, next, location) => {
        const isDowngrade = from.protocol === 'https:' && next.protocol === 'http:';
        isSigned &&= !isDowngrade && allowsUrl(connection.hosts, next);
        if (!isSigned && [location, next.href].some((text) => mask.finds(text))) {
          throw new RequestRefused(
            `${firstUrl.host} redirected to an address that holds the connection's secret, and is outside its hosts. It was not followed.`,
          );
        }
      },
    );
  };
  return Object.assign(send, { baseUrl: apiOf(type, values) });
}

function attach({ in: place, name, prefix = '', secret }: Credential, url: URL, init: Init): [URL, Init] {
  if (place === 'path') {
    const signed = new URL(url);
    signed.pathname = url.pathname.replace(name, encodeURIComponent(prefix + secret).replaceAll('%3A', ':'));
    return [signed, init];
  }
  if (place === 'query') {
    const signed = new URL(url);
    // Edited as text, since `searchParams` would also rewrite the query that the author wrote.
    const others = url.search
      .slice(1)
      .split('&')
      .filter((pair) => pair && !new URLSearchParams(pair).has(name));
    signed.search = [...others, new URLSearchParams({ [name]: prefix + secret })].join('&');
    return [signed, init];
  }
  const headers = new Headers(init.headers);
  try {
    headers.set(name, prefix + secret);
  } catch {
    throw new RequestRefused(
      'The connection does not make a valid header: a name is letters, digits and dashes, and a secret is one line of Latin text. An admin must correct it.',
    );
  }
  return [url, { ...init, headers }];
}
