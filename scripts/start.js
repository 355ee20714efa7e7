import { ensureBuilt } from './ensure-built.js';
import { defaultToCheckoutData } from './shell.js';

await ensureBuilt();
defaultToCheckoutData();
await import('../bin/flowgrid.js');
