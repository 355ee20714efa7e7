import type { RequestListener, Server } from 'node:http';
import next from 'next';
import { withCompressedScripts } from './compressed-scripts';
import { packageRoot } from './package-root';

type NextOptions = { dev: boolean; httpServer: Server; port: number };

/** Next, serving app/ inside our own HTTP server. */
export async function startNext(
  options: NextOptions,
): Promise<{ handle: RequestListener; close(): Promise<void> }> {
  process.env.NEXT_TELEMETRY_DISABLED = '1';
  const server = next({ ...options, dir: packageRoot });
  await server.prepare();
  const serve = server.getRequestHandler();
  const handle: RequestListener = (request, response) => serve(request, response);
  return { handle: options.dev ? handle : await withCompressedScripts(handle), close: () => server.close() };
}
