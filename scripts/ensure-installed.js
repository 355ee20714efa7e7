import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './shell.js';

/**
 * Installs the packages of package-lock.json, unless they are all there.
 * @returns {void}
 */
export function ensureInstalled() {
  const { packages } = readJson('package-lock.json');
  const complete = Object.entries(packages).every(([folder, { version, optional, devOptional }]) => {
    const manifest = join(folder, 'package.json');
    return existsSync(join(root, manifest))
      ? readJson(manifest).version === version
      : optional || devOptional;
  });
  if (complete) return;

  console.log('Installing packages');
  // The flags overrule what is inherited: NODE_ENV=production, or the settings of an npm that runs this script.
  const flags = ['--include=dev', '--global=false', '--dry-run=false', `--prefix=${root}`];
  run('npm', ['ci', ...flags, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']);
}

/** @param {string} file */
function readJson(file) {
  return JSON.parse(readFileSync(join(root, file), 'utf8'));
}
