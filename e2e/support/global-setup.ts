export { ensureBuilt as default } from '../../scripts/ensure-built.js';
