import { createServer, type RequestListener, type Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { currentRequestId } from '@/lib/platform/request-id';
import { rightOfWay } from '@/lib/platform/right-of-way';
import { bind } from './bind';
import type { Config } from './config';
import { frontDoor } from './front-door';
import type { Monitor } from './monitoring/monitor';
import { withLiveness } from './monitoring/probes';
import { skipRest } from './skip-rest';

const DRAIN_MS = 5000;

export type HttpServer = {
  server: Server;
  port: number;
  /** Until this is called, every request but the liveness probe is answered with 503. */
  open(handler: RequestListener): void;
  /** Refuses new requests, and gives those under way a few seconds to finish. */
  close(): Promise<void>;
};

const unavailable: RequestListener = (_request, response) => {
  response.writeHead(503, { 'Content-Type': 'text/plain', 'Retry-After': '2', Refresh: '2' });
  response.end('Flowgrid is starting or stopping. Try again in a moment.\n');
};

export async function listen(
  config: Config,
  dev: boolean,
  monitor: Pick<Monitor, 'observe'>,
): Promise<HttpServer> {
  let handle = unavailable;
  const route = withLiveness((request, response) => handle(request, response));
  const admit = frontDoor(config, dev, route);
  const underWay = new Set<Promise<unknown>>();
  const server = createServer(
    monitor.observe((request, response) => {
      const done = new Promise((resolve) => response.once('close', resolve));
      underWay.add(done);
      void done.then(() => underWay.delete(done));
      rightOfWay.note(currentRequestId() ?? '', done);
      response.once('finish', () => skipRest(request));
      admit(request, response);
    }),
  );
  const port = await bind(server, config);

  return {
    server,
    port,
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
