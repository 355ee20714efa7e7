import type { RequestListener } from 'node:http';
import { createServerAdapter } from '@whatwg-node/server';
import compression from 'compression';
import type { App } from './app';

export const isApiAddress = (url = ''): boolean => /^\/api\/graphql\/?(\?|$)/.test(url);

/** The way through Next would cost a request more than most queries do. */
export function serveApi(handle: App['graphql']): RequestListener {
  const answer = createServerAdapter((request) => handle(request));
  const compress = compression() as unknown as (
    ...args: [...Parameters<RequestListener>, () => void]
  ) => void;
  return (request, response) => compress(request, response, () => answer(request, response));
}
