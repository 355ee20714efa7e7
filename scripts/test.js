import { ensureInstalled } from './ensure-installed.js';
import { run, tool } from './shell.js';

ensureInstalled();
const { ensureChromium } = await import('./chromium.js');
ensureChromium();

// The quickest checks come first.
const CHECKS = {
  Lint: ['biome', 'check'],
  'Route types': ['next', 'typegen'],
  Types: ['tsc'],
  'Import rules': ['depcruise', 'app', 'components', 'graphql', 'lib', 'webmcp'],
  'Unit tests': ['vitest', 'run'],
  'Browser tests': ['playwright', 'test'],
};

for (const [title, [name, ...args]] of Object.entries(CHECKS)) {
  console.log(`\n== ${title}`);
  run(tool(name), args, { NODE_ENV: 'test', NEXT_TELEMETRY_DISABLED: '1' });
}

if (!process.env.TEST_DATABASE_URL) {
  console.log(
    '\nThe tests of several processes (*.postgres.test.ts) need PostgreSQL, and were left out. `npm run test:postgres` runs them.',
  );
}
