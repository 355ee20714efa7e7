import { ensureBuilt } from './ensure-built.js';
import { root } from './shell.js';

// npm runs this before it packs the package, also for an install from git, and both need a build.
// It also runs it after installing the checkout's own dependencies, which needs none.
const { npm_command: command, npm_config_local_prefix: project } = process.env;
if (command === 'pack' || command === 'publish' || project !== root) await ensureBuilt();
