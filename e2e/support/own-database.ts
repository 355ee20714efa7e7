import pg from 'pg';
import { startTestDatabase } from '@/lib/db/testing/embedded';
import { startServer } from './server';
import type { test as base } from './test';

/** Gives a file's tests a server whose database they can read and write directly. */
export function withOwnDatabase(test: Pick<typeof base, 'use'>) {
  let pool: pg.Pool;
  test.use({
    server: [
      async ({}, use) => {
        const embedded = await startTestDatabase();
        pool = new pg.Pool({ connectionString: embedded.url, max: 1 });
        const server = await startServer({ FLOWGRID_OPEN_SIGNUP: '1', DATABASE_URL: embedded.url });
        await use(server);
        await server.dispose();
        await pool.end();
        await embedded.stop();
      },
      { scope: 'worker', timeout: 120_000 },
    ],
  });
  return { database: { query: (text: string, values?: unknown[]) => pool.query(text, values) } };
}
