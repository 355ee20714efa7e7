import { setTimeout as sleep } from 'node:timers/promises';
import { isCallbackAddress } from '@/lib/engine/holds/callbacks';
import { isWebhookAddress } from '@/lib/nodes/webhook/paths';
import { createApp } from './app';
import { type Config, localAddress, readConfig } from './config';
import { setCurrent } from './current-app';
import { claimDataFolder } from './data-folder';
import { openDatabase } from './database';
import { listen } from './http-server';
import { loadKeys } from './keys';
import { createLogger } from './log';
import { startNext } from './next-server';
import { StartupError } from './startup-error';

const STOP_DEADLINE_SECONDS = 25;

type Cleanup = () => Promise<void>;

/** Runs the whole of Flowgrid in this process, until a signal asks it to stop. */
export async function serve({ dev }: { dev: boolean }): Promise<never> {
  const cleanups: Cleanup[] = [];
  try {
    const config = await startParts(readConfig(process.env), dev, cleanups);
    const stopped = stopSignal();
    console.log(`Flowgrid is ready at ${addressOf(config)}`);
    await stopped;
    console.log('Stopping Flowgrid');
  } finally {
    await Promise.race([stopParts(cleanups), stopDeadline()]);
  }
  // Next keeps timers and watchers that would hold the process open.
  process.exit(0);
}

/** The two checks that commonly fail come first, so that they fail at once. */
async function startParts(settings: Config, dev: boolean, cleanups: Cleanup[]): Promise<Config> {
  cleanups.push(await claimDataFolder(settings.dataDir));
  const http = await listen(settings, dev);
  const config = { ...settings, port: http.port };
  const keys = loadKeys(config.dataDir);
  console.log(`Starting Flowgrid with the data folder ${config.dataDir}`);

  const database = await openDatabase(config);
  cleanups.push(database.stop);
  const app = await createApp({
    config,
    keys,
    databaseUrl: database.url,
    log: createLogger(config.logLevel),
  });
  cleanups.push(() => app.close());
  setCurrent({ app, config });

  const next = await startNext({ dev, httpServer: http.server, port: http.port });
  cleanups.push(next.close, http.close);
  http.open((request, response) => {
    if (isCallbackAddress(request.url)) return app.callback(request, response);
    return (isWebhookAddress(request.url) ? app.webhook : next.handle)(request, response);
  });
  return config;
}

async function stopParts(cleanups: Cleanup[]): Promise<void> {
  for (const cleanup of cleanups.toReversed()) {
    // One part's failure must not keep the database from closing.
    await cleanup().catch((error) => console.error('flowgrid: while stopping:', error));
  }
}

async function stopDeadline(): Promise<never> {
  await sleep(STOP_DEADLINE_SECONDS * 1000);
  throw new StartupError(`gave up waiting after ${STOP_DEADLINE_SECONDS} s. Runs resume at the next start.`);
}

/** The handlers stay, since under npm one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
}

function addressOf(config: Config): string {
  const local = localAddress(config);
  return config.publicUrl ? `${config.publicUrl} (listening on ${local})` : local;
}
