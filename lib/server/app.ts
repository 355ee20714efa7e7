import type { RequestListener } from 'node:http';
import { sql } from 'drizzle-orm';
import { createGraphqlHandler } from '@/graphql/server';
import { createAuthHandler } from '@/lib/auth/routes';
import { createAuth } from '@/lib/auth/server';
import { Connector } from '@/lib/connections/connector';
import { connectDatabase, migrateDatabase } from '@/lib/db/client';
import { startEngine } from '@/lib/engine/start-engine';
import { startTriggerClock } from '@/lib/engine/triggers/clock';
import { createMailer } from '@/lib/mail/mailer';
import { createOutbound } from '@/lib/outbound/outbound';
import { WRONG_KEY_ADVICE } from '@/lib/vault/keyring';
import { countUnreadable } from '@/lib/vault/reencrypt';
import { createCallbacks } from './callbacks';
import type { Config } from './config';
import { type Keys, keyringOf } from './keys';
import type { Logger } from './log';
import { handleOauthCallback } from './oauth-callback';
import { createWebhooks } from './webhooks/handler';

export interface App {
  graphql(request: Request): Promise<Response>;
  auth(request: Request): Promise<Response>;
  oauthCallback(request: Request): Promise<Response>;
  webhook: RequestListener;
  callback: RequestListener;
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
  const keyring = keyringOf(config, keys);
  const unreadable = await countUnreadable(db, keyring);
  if (unreadable > 0)
    log.error({ unreadable }, `The encryption key does not open every secret. ${WRONG_KEY_ADVICE}`);
  const connector = new Connector({ db, keyring, outbound: createOutbound(config.allowHosts) });
  const origin = config.publicUrl ?? `http://localhost:${config.port}`;
  const engine = await startEngine({ db, databaseUrl, connector, origin, log });
  const auth = createAuth({ db, config, secret: keys.authSecret, log });
  const mailer = createMailer(config, log);
  const graphql = createGraphqlHandler({ db, engine, keyring, connector, auth, mailer, config, log });
  const webhooks = createWebhooks({ db, databaseUrl, engine, keyring, log });
  const clock = startTriggerClock({ db, engine, log }, origin);

  return {
    graphql,
    webhook: webhooks.handle,
    callback: createCallbacks({ db, engine, log }),
    auth: createAuthHandler({ db, auth, mailer, config }),
    oauthCallback: (request) => handleOauthCallback(request, { db, engine, keyring, connector, auth }),
    isHealthy: () =>
      db.execute(sql`select 1`).then(
        () => true,
        () => false,
      ),
    async close() {
      await clock.close();
      await webhooks.close();
      await engine.close();
      await db.$client.end();
    },
  };
}
