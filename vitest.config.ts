import { createRequire } from 'node:module';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@\//, replacement: `${import.meta.dirname}/` },
      // Vitest would load graphql twice, as ESM and as CommonJS, and schemas refuse to mix the two.
      { find: /^graphql$/, replacement: createRequire(import.meta.url).resolve('graphql') },
    ],
  },
  test: {
    include: ['{bin,components,graphql,lib,webmcp}/**/*.test.ts'],
    // These need a PostgreSQL server, which `npm run test:postgres` starts.
    exclude: process.env.TEST_DATABASE_URL ? [] : ['**/*.postgres.test.ts'],
    globalSetup: 'lib/testing/global-setup.ts',
    // The default leaves a core idle, which on two cores doubles the time.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
