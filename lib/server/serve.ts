import { join } from 'node:path';
import { isCallbackAddress } from '@/lib/engine/waits/callbacks';
import { isWebhookAddress } from '@/lib/node-kit/webhook-paths';
import { createLogger } from '@/lib/platform/log';
import { createApp } from './app';
import { setupNotice } from './auth/setup-code';
import { type Config, localAddress, readConfig } from './config';
import { claimDataFolder } from './data-folder';
import { openDatabase } from './database';
import { listen } from './http-server';
import { authSecretOf, loadKeys, loadSharedKeys } from './keys';
import { type Cleanup, runUntilStopped } from './lifetime';
import { startMonitor } from './monitoring/monitor';
import type { startNext } from './next-server';
import { isApiAddress, serveApi } from './serve-api';

interface ServeOptions {
  dev: boolean;
  startPages: typeof startNext;
}

/** Runs the whole of Flowgrid in this process, until a signal asks it to stop. */
export async function serve(options: ServeOptions): Promise<never> {
  const settings = readConfig(process.env);
  return runUntilStopped(settings, async (cleanups) => {
    const config = await startParts(settings, options, cleanups);
    return `Flowgrid is ready at ${addressOf(config)}`;
  });
}

/** The two checks that commonly fail come first, so that they fail at once. */
async function startParts(
  settings: Config,
  { dev, startPages }: ServeOptions,
  cleanups: Cleanup[],
): Promise<Config> {
  // The embedded database is what needs the folder to itself.
  if (!settings.databaseUrl) cleanups.push(await claimDataFolder(settings.dataDir));
  const log = createLogger(settings.logLevel);
  const monitor = await startMonitor('web', settings, log);
  cleanups.push(monitor.close);
  const http = await listen(settings, dev, monitor);
  const config = { ...settings, port: http.port };
  const keys = config.databaseUrl ? await loadSharedKeys(config.dataDir) : loadKeys(config.dataDir);
  console.log(`Starting Flowgrid with the data folder ${config.dataDir}`);

  const database = await openDatabase(config, log);
  cleanups.push(database.stop);
  const suspectsFile = join(config.dataDir, 'suspects.json');
  const app = await createApp({ config, keys, databaseUrl: database.url, suspectsFile, log });
  cleanups.push(() => app.close());
  globalThis.flowgrid = app;

  const next = await startPages({ dev, httpServer: http.server, port: http.port });
  cleanups.push(next.close, http.close, app.endStreams, monitor.ready(app.db));
  const notice = await setupNotice(app.db, config, authSecretOf(config, keys));
  if (notice) console.log(notice);
  const api = serveApi(app.graphql);
  http.open((request, response) => {
    if (isApiAddress(request.url)) return api(request, response);
    if (isCallbackAddress(request.url)) return app.callback(request, response);
    return (isWebhookAddress(request.url) ? app.webhook : next.handle)(request, response);
  });
  return config;
}

function addressOf(config: Config): string {
  const local = localAddress(config);
  return config.publicUrl ? `${config.publicUrl} (listening on ${local})` : local;
}
