import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from './config';
import { frontDoor } from './front-door';
import { hasErrorCode, StartupError } from './startup-error';

const DRAIN_MS = 5000;

export type HttpServer = {
  server: Server;
  port: number;
  /** Until this is called, every request is answered with 503. */
  open(handler: RequestListener): void;
  /** Refuses new requests, and gives those under way a few seconds to finish. */
  close(): Promise<void>;
};

const unavailable: RequestListener = (_request, response) => {
  response.writeHead(503, { 'Content-Type': 'text/plain', 'Retry-After': '2', Refresh: '2' });
  response.end('Flowgrid is starting or stopping. Try again in a moment.\n');
};

export async function listen(config: Config, dev: boolean): Promise<HttpServer> {
  let handle = unavailable;
  const admit = frontDoor(config, dev, (request, response) => handle(request, response));
  const underWay = new Set<Promise<unknown>>();
  const server = createServer((request, response) => {
    const done = new Promise((resolve) => response.once('close', resolve));
    underWay.add(done);
    void done.then(() => underWay.delete(done));
    admit(request, response);
  });
  await once(server.listen(config.port, config.host), 'listening').catch((error) => {
    throw explain(error, config);
  });

  return {
    server,
    port: (server.address() as AddressInfo).port,
    open(handler) {
      handle = handler;
    },
    async close() {
      handle = unavailable;
      server.close();
      await Promise.race([Promise.all(underWay), sleep(DRAIN_MS)]);
      server.closeAllConnections();
    },
  };
}

function explain(error: NodeJS.ErrnoException, { host, port }: Config): StartupError {
  return new StartupError(
    hasErrorCode(error, 'EADDRINUSE')
      ? `port ${port} is already in use. Stop what is using it, or set PORT to another.`
      : `cannot listen on ${host}, port ${port} (${error.code}). Check HOST and PORT.`,
  );
}
