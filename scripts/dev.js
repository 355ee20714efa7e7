import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ensureInstalled } from './ensure-installed.js';
import { defaultToCheckoutData, root } from './shell.js';

ensureInstalled();
defaultToCheckoutData();
const { context } = await import('esbuild');
const { bundleOptions } = await import('./bundle.js');

/** @type {import('node:child_process').ChildProcess | undefined} */
let server;

async function stopServer() {
  if (server?.kill()) await once(server, 'exit');
}

// Next reloads pages by itself. Code in the server's bundle needs a new process.
const watcher = await context({
  ...bundleOptions(['lib/server/dev.ts']),
  plugins: [
    {
      name: 'restart',
      setup: (build) =>
        build.onEnd(async ({ errors }) => {
          if (errors.length > 0) return;
          await stopServer();
          const env = { ...process.env, NODE_ENV: 'development' };
          server = spawn(process.execPath, ['dist/dev.js'], { cwd: root, stdio: 'inherit', env });
        }),
    },
  ],
});
await watcher.watch();

await new Promise((resolve) => {
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, resolve);
});
await stopServer();
process.exit(0);
