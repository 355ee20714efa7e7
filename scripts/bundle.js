import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build } from 'esbuild';

const root = dirname(import.meta.dirname);

/**
 * How server code becomes dist/. Packages stay outside the bundle, so they find their own files.
 * @type {import('esbuild').BuildOptions}
 */
const shared = {
  absWorkingDir: root,
  outdir: 'dist',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
};

/** @returns {{ in: string, out: string }[]} */
function workerEntries() {
  return readdirSync(join(root, 'lib'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.worker.ts'))
    .map((file) => ({ in: join('lib', file), out: basename(file, '.ts') }));
}

/**
 * The `flowgrid` command and the worker threads. Splitting lets each subcommand load only what it uses.
 * @returns {import('esbuild').BuildOptions}
 */
export function serverBundleOptions() {
  return {
    ...shared,
    entryPoints: [{ in: 'lib/server/cli.ts', out: 'cli' }, ...workerEntries()],
    splitting: true,
  };
}

/**
 * Builds the worker threads alone, which is all that unit tests need from dist/.
 * @returns {Promise<void>}
 */
export async function bundleWorkers() {
  await build({ ...shared, entryPoints: workerEntries() });
}
