import { Agent, fetch, type RequestInit, type Response } from 'undici';

/** Each request brings its own deadline, which may be longer than undici's. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** The one way by which a workflow reaches the network. Each hop of a redirect uses the same dispatcher. */
export function fetchOutbound(url: URL, init: Omit<RequestInit, 'dispatcher'>): Promise<Response> {
  return fetch(url, { ...init, dispatcher });
}
