import { sql } from 'drizzle-orm';
import { createGraphqlHandler } from '@/graphql/server';
import { createAuth } from '@/lib/auth/server';
import { connectDatabase, migrateDatabase } from '@/lib/db/client';
import { startEngine } from '@/lib/engine/start-engine';
import { createOutbound } from '@/lib/outbound/outbound';
import type { Config } from './config';
import type { Keys } from './keys';
import type { Logger } from './log';

export interface App {
  graphql(request: Request): Promise<Response>;
  auth(request: Request): Promise<Response>;
  isHealthy(): Promise<boolean>;
  close(): Promise<void>;
}

interface Dependencies {
  config: Config;
  keys: Keys;
  databaseUrl: string;
  log: Logger;
}

/** Everything behind the routes: the database, sign-in, the API and the worker. */
export async function createApp({ config, keys, databaseUrl, log }: Dependencies): Promise<App> {
  const db = connectDatabase(databaseUrl, log);
  await migrateDatabase(db);
  const outbound = createOutbound(config.allowHosts);
  const engine = await startEngine({ db, databaseUrl, outbound, log });
  const auth = createAuth({ db, config, secret: keys.authSecret, log });
  const graphql = createGraphqlHandler({ db, engine, auth, config, log });

  return {
    graphql,
    auth: auth.handler,
    isHealthy: () =>
      db.execute(sql`select 1`).then(
        () => true,
        () => false,
      ),
    async close() {
      await engine.close();
      await db.$client.end();
    },
  };
}
