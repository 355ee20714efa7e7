import { Headers } from 'undici';
import { MAX_REDIRECTS } from '@/lib/base/hosts';
import { plural } from '@/lib/base/text';
import {
  type OutboundInit,
  type Reply,
  RequestRefused,
  StreamedBody,
} from '@/lib/node-kit/abilities/network';
import { bodyHoldsCredential, harmlessHeaders, leavesOrigin, repeatsCredential } from './credentials';

const REDIRECTS = [301, 302, 303, 307, 308];
const OVERLAP_BYTES = 32 * 1024;

/** `beforeHop` may refuse one by throwing. */
export async function followRedirects(
  send: (url: URL, init: OutboundInit) => Promise<Reply>,
  firstUrl: URL,
  firstInit: OutboundInit,
  beforeHop?: (from: URL, next: URL, location: string) => void,
): Promise<Reply> {
  const { maxRedirects = MAX_REDIRECTS, redirect = 'follow' } = firstInit;
  if (redirect !== 'follow') return send(firstUrl, firstInit);
  let url = firstUrl;
  let init: OutboundInit = { ...firstInit, redirect: 'manual' };
  for (let redirects = 0; redirects <= maxRedirects; redirects++) {
    const response = await send(url, init);
    const location = REDIRECTS.includes(response.status) && response.headers.get('location');
    if (!location) return response;
    response.body.destroy();

    // A header is read as Latin-1, but servers write this one in UTF-8.
    const address = Buffer.from(location, 'latin1').toString();
    const next = URL.canParse(address, url.href) ? new URL(address, url) : undefined;
    if (next?.protocol !== 'https:' && next?.protocol !== 'http:')
      throw new RequestRefused(
        `${firstUrl.host} redirected to something that is not an http or https address.`,
      );
    beforeHop?.(url, next, location);
    // After a 302 or 303 a POST has usually been taken. After this one it has not, and a GET would hide that.
    if (response.status === 301 && init.method === 'POST') {
      throw new RequestRefused(
        `${firstUrl.host} answered the POST with 301: it has moved to ${next.origin}${next.pathname}. Use that address, since a redirect would leave the body out.`,
      );
    }
    init = redirected(init, response.status);
    if (leavesOrigin(url, next)) init = await forStranger(init, url, next);
    url = next;
  }
  throw new RequestRefused(`${firstUrl.host} redirected more than ${plural(maxRedirects, 'time')}.`);
}

/** What the Fetch standard does to a request that is redirected. */
function redirected(init: OutboundInit, status: number): OutboundInit {
  const headers = new Headers(init.headers);
  const becomesGet = status === 303 ? init.method !== 'HEAD' : status <= 302 && init.method === 'POST';
  if (!becomesGet) return { ...init, headers };
  headers.delete('content-type');
  return { ...init, headers, method: 'GET', body: undefined };
}

/** Headers can be left behind. An address or a body cannot be changed, so one with a credential is refused. */
async function forStranger(init: OutboundInit, from: URL, next: URL): Promise<OutboundInit> {
  const headers = new Headers(init.headers);
  const holdsSecret = (text: string) => init.holdsSecret?.(text) || repeatsCredential(text, from, headers);
  const refuse = (part: string) =>
    new RequestRefused(
      `${from.host} redirected to ${next.origin}, and ${part} holds a secret. It was not followed. If you trust that host, send the request there.`,
    );
  if (holdsSecret(next.href)) throw refuse('the address');
  for await (const text of textsOf(init.body)) {
    init.signal?.throwIfAborted();
    if (holdsSecret(text) || bodyHoldsCredential(text)) throw refuse("the request's body");
  }
  return { ...init, headers: harmlessHeaders(headers) };
}

/** A stream comes in pieces that overlap by more than a secret is long. */
async function* textsOf(body: OutboundInit['body']): AsyncGenerator<string> {
  if (!(body instanceof StreamedBody))
    return yield body instanceof Uint8Array ? Buffer.from(body).toString() : String(body ?? '');
  let piece = Buffer.alloc(0);
  for await (const chunk of body) {
    piece = Buffer.concat([piece.subarray(-OVERLAP_BYTES), chunk]);
    yield piece.toString();
  }
}
