import type { App } from './app';
import type { Config } from './config';

type Current = { app: App; config: Config };

/**
 * Next bundles its own copy of every module that a route imports. Passing the running app through a global
 * keeps the server's code out of that bundle, and leaves one database pool and one engine.
 */
const shared = globalThis as { flowgrid?: Current };

export function setCurrent(running: Current): void {
  shared.flowgrid = running;
}

function current(): Current {
  if (shared.flowgrid) return shared.flowgrid;
  throw new Error(
    'Flowgrid is not running. Start it with `npm start` or `npm run dev`; in a page, `await connection()` first.',
  );
}

export function currentApp(): App {
  return current().app;
}

/** Nothing runs at build time, so a server component first calls `connection()` from next/server. */
export function currentConfig(): Config {
  return current().config;
}

/** Next puts `localhost` in every request's URL. Cookies and origin checks need the host that was asked for. */
export function asAddressed(request: Request): Request {
  const url = new URL(request.url);
  url.port = '';
  url.host = request.headers.get('host') ?? url.host;
  const { method, headers, body, signal } = request;
  const init = { method, headers, body, signal, duplex: 'half' };
  return new Request(url, init);
}
