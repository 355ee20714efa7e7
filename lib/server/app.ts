import type { RequestListener } from 'node:http';
import { createGraphqlHandler } from '@/graphql/server';
import { RunStreams } from '@/graphql/server/run-streams';
import { appRunner } from '@/lib/features/apps/server/app-runner';
import type { Database } from '@/lib/platform/db/client';
import type { Logger } from '@/lib/platform/log';
import { createMailer } from '@/lib/platform/mail/mailer';
import { explainFailure } from '@/lib/platform/outage';
import { Sandbox } from '@/lib/platform/sandbox/sandbox';
import { reportUnchosenLimits } from '@/lib/services/workflows/unchosen-limits';
import { createAssistant } from './assistant/handler';
import { createAuthHandler } from './auth/routes';
import { createAuth } from './auth/server';
import { type BackendOptions, startBackend } from './backend';
import { createCallbacks } from './callbacks';
import { publicAddress } from './config';
import { handleDownload } from './download';
import { Intake } from './intake';
import { authSecretOf } from './keys';
import { createMcpEndpoint } from './mcp/endpoint';
import { isAnswering } from './monitoring/probes';
import { handleOauthCallback } from './oauth-callback';
import { createWebhooks } from './webhooks/handler';

export interface App {
  db: Database;
  graphql(request: Request): Promise<Response>;
  mcp(request: Request): Promise<Response>;
  assistant(request: Request): Promise<Response>;
  auth(request: Request): Promise<Response>;
  oauthCallback(request: Request): Promise<Response>;
  download(request: Request): Promise<Response>;
  webhook: RequestListener;
  callback: RequestListener;
  isHealthy(): Promise<boolean>;
  /** Subscriptions never finish by themselves, so they end before requests are drained. */
  endStreams(): Promise<void>;
  close(): Promise<void>;
}

/** Everything behind the routes: the database, sign-in, the API and the worker. */
export async function createApp(options: BackendOptions): Promise<App> {
  const { config, keys, databaseUrl, log } = options;
  const backend = await startBackend('web', options);
  const { db, keyring, connector, engine } = backend;
  // People who drag an app's sliders must not hold up runs.
  const appSandbox = new Sandbox();
  const runApp = appRunner(
    { catalogue: engine.catalogue, sandbox: appSandbox },
    connector,
    config.files.maxBytes,
  );
  const facilities = { db, engine, keyring, connector, runApp };
  await reportUnchosenLimits(db, log).catch((err) =>
    log.error({ err }, 'Unchosen limits could not be listed'),
  );
  const auth = createAuth({ db, config, secret: authSecretOf(config, keys), log });
  const mailer = createMailer(config, publicAddress(config), log);
  const streams = new RunStreams(databaseUrl, log);
  const graphql = createGraphqlHandler({ ...facilities, streams, auth, mailer, config, log });
  const assistant = createAssistant({ ...facilities, auth, config, log });
  const mcp = createMcpEndpoint({ ...facilities, mailer, config, log }, databaseUrl);
  const intake = new Intake();
  const webhooks = createWebhooks({ ...facilities, files: engine.files, intake, databaseUrl, config, log });

  return {
    db,
    graphql: intake.guard(graphql),
    mcp: intake.guard(mcp.handle),
    assistant: assistant.handle,
    webhook: webhooks.handle,
    callback: createCallbacks({ db, engine, intake, log }),
    auth: answeringFailures(createAuthHandler({ db, auth, mailer, config, keyring }), log),
    oauthCallback: answeringFailures((request) => handleOauthCallback(request, { ...facilities, auth }), log),
    download: answeringFailures((request) => handleDownload(request, { ...facilities, auth }), log),
    isHealthy: () => isAnswering(db),
    async endStreams() {
      await Promise.all([streams.close(), assistant.close(), mcp.close()]);
    },
    async close() {
      await streams.close();
      await assistant.close();
      await mcp.close();
      await webhooks.close();
      await backend.close();
      await appSandbox.close();
    },
  };
}

/** Next would answer with a bare 500, and print the error whole, with its query's parameters. */
function answeringFailures(handle: App['auth'], log: Logger): App['auth'] {
  return (request) =>
    handle(request).catch((error) => {
      if (!request.signal.aborted) log.error({ err: error }, 'A request failed');
      const { failure, status, headers } = explainFailure(error);
      return Response.json({ code: failure.code, message: failure.message }, { status, headers });
    });
}

declare global {
  /**
   * Next bundles its own copy of every module that a route imports. Passing the running app through a global
   * keeps the server's code out of that bundle, and leaves one database pool and one engine.
   */
  var flowgrid: App | undefined;
}
