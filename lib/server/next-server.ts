import type { RequestListener, Server } from 'node:http';
import next from 'next';
import { packageRoot } from './package-root';

type NextOptions = { dev: boolean; httpServer: Server; port: number };

/** Next, serving app/ inside our own HTTP server. */
export async function startNext(
  options: NextOptions,
): Promise<{ handle: RequestListener; close(): Promise<void> }> {
  process.env.NEXT_TELEMETRY_DISABLED = '1';
  const server = next({ ...options, dir: packageRoot });
  await server.prepare();
  const handle = server.getRequestHandler();
  return { handle: (request, response) => handle(request, response), close: () => server.close() };
}
