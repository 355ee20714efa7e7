// npm runs this before it packs the package, also for an install from git, and both need a build.
// It also runs it after installing the checkout's own dependencies, which needs none.
import { ensureBuilt } from './ensure-built.js';
import { root } from './shell.js';

const { env } = process;
const isGlobal = env.npm_config_global === 'true';
const isFromGit = Boolean(env._PACOTE_NO_PREPARE_);

// npm would link the global package to its temporary clone, and then delete the clone.
if (isGlobal && isFromGit && env.npm_config_install_links !== 'true') {
  console.error('flowgrid: for a global install from git, run `npm install --global --install-links <url>`.');
  process.exit(1);
}

const isPacking = env.npm_command === 'pack' || env.npm_command === 'publish';
if (isPacking || isGlobal || env.npm_config_local_prefix !== root) await ensureBuilt();
