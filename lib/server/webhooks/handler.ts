import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { loadTrigger } from '@/lib/catalogue/triggers.server';
import { ANSWERS_CHANNEL } from '@/lib/engine/triggers/answers';
import type { TriggerServices } from '@/lib/engine/triggers/fire-trigger';
import { answerTo } from '@/lib/engine/triggers/outcome';
import type { FileContent } from '@/lib/node-kit/abilities/files';
import type { Answer } from '@/lib/node-kit/answer';
import { bufferUpTo } from '@/lib/node-kit/server/files';
import {
  emptyAnswer,
  jsonAnswer,
  type Outcome,
  Refusal,
  type RequestTrigger,
} from '@/lib/node-kit/server/trigger';
import type { Connector } from '@/lib/platform/connections/connector';
import { sharesOf } from '@/lib/platform/db/shares';
import type { StoredFiles } from '@/lib/platform/files/stored-files';
import { internalRefusal } from '@/lib/platform/outage';
import type { Keyring } from '@/lib/platform/vault/keyring';
import type { Config } from '../config';
import type { Intake } from '../intake';
import { RUN_ID_HEADER } from '../monitoring/observe-requests';
import { RunSignals } from '../run-signals';
import { skipRest } from '../skip-rest';
import { awaitOutcome } from './await-answer';
import { type Endpoint, findRoute } from './find-endpoint';
import { createGuessLimit, createWebhookRateLimit } from './rate-limit';
import { readCall } from './read-call';
import { type StartedRun, startWebhookRun } from './start-run';

/** Without `allow-same-origin`, a page that a workflow serves has an origin of its own, and none of our cookies. */
const OWN_HEADERS = new Map([
  ['content-security-policy', 'sandbox allow-scripts allow-forms allow-popups allow-downloads allow-modals'],
  ['permissions-policy', 'tools=()'],
  ['x-content-type-options', 'nosniff'],
  ['cache-control', 'no-store'],
]);

/** With the bytes of its file, if it has one. */
type Reply = Answer & { content?: FileContent };

export interface Webhooks {
  handle: RequestListener;
  close(): Promise<void>;
}

export function createWebhooks(
  services: TriggerServices & {
    keyring: Keyring;
    connector: Connector;
    files: StoredFiles;
    databaseUrl: string;
    config: Config;
    intake: Intake;
  },
): Webhooks {
  const { db, keyring, connector, files, intake, log } = services;
  const signals = new RunSignals(services.databaseUrl, ANSWERS_CHANNEL, log);
  const spend = createWebhookRateLimit(services.config.webhookRateLimit);
  const limitGuesses = createGuessLimit();
  const shareOf = sharesOf(db, { isEmbedded: !services.config.databaseUrl });
  const callServices = { db, keyring, connector, spend, limitGuesses, files };

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<Reply> {
    const { headers, method = '', url = '' } = request;
    const [pathname = ''] = url.split('?');
    const askedMethod = method === 'OPTIONS' ? headers['access-control-request-method'] : undefined;
    const route = await findRoute(db, pathname, askedMethod ?? method);
    const { endpoint } = route;
    allowOrigin(endpoint, request, response);
    if (askedMethod) return preflight(askedMethod, request);

    const trigger = await loadTrigger<RequestTrigger>(endpoint.nodeType);
    const query = new URLSearchParams(url.slice(pathname.length));
    // The items live only in here, so a caller that waits long does not keep them in memory.
    const started = await intake.during(endpoint.workspaceId, async (admit) => {
      const received = await readCall(request, query, route, trigger, { ...callServices, admit });
      if ('answer' in received) return received;
      if (received.items.length === 0) return { answer: emptyAnswer(200) };
      return startWebhookRun(
        { ...services, db: shareOf(endpoint.workspaceId) },
        endpoint,
        received.items,
        received.key,
      );
    });
    if ('answer' in started) return started.answer;
    const outcome = await outcomeOf(endpoint, started, response);
    const given = answerTo(outcome, trigger, endpoint.params);
    if (!given.file || [204, 304].includes(given.status)) return given;
    // The first chunk shows whether the store has it, while there is still time to say so.
    return { ...given, content: await bufferUpTo(0, files.of(endpoint.workspaceId).read(given.file)) };
  }

  async function outcomeOf(
    endpoint: Endpoint,
    started: StartedRun,
    response: ServerResponse,
  ): Promise<Outcome> {
    const { runId, isRepeat } = started;
    response.setHeader(RUN_ID_HEADER, runId);
    if (isRepeat) response.setHeader('idempotent-replayed', 'true');
    const { awaits } = endpoint.starts;
    if (!awaits) return { stage: 'stored', runId };
    return awaitOutcome({ db, signals }, started, awaits, () => response.destroyed);
  }

  function refuse(error: unknown, response: ServerResponse): Answer {
    const runId = response.getHeader(RUN_ID_HEADER)?.toString();
    const about = runId === undefined ? undefined : { runId };
    if (error instanceof Refusal)
      return jsonAnswer(error.status, { error: error.message, ...about }, error.headers);
    if (!response.destroyed) log.error({ err: error, runId }, 'A webhook failed on an internal error');
    return refuse(internalRefusal(error), response);
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeaders(OWN_HEADERS);
    const { status, headers, base64, file, content }: Reply = await answer(request, response).catch((error) =>
      refuse(error, response),
    );
    skipRest(request);
    response.statusCode = status;
    response.setHeaders(new Headers(headers));
    if (!file || !content || content instanceof Uint8Array)
      return void response.end(Buffer.from(base64, 'base64'));
    await pipeline(content, response.setHeader('content-length', file.size)).catch((error) => {
      if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
    });
  }

  return {
    handle: (request, response) =>
      handle(request, response).catch((error) => {
        log.error({ err: error }, "A webhook's answer could not be sent");
        response.destroy();
      }),
    close: () => signals.close(),
  };
}

function allowOrigin(
  { starts: { origins: allowed = [] } }: Endpoint,
  { headers: { origin } }: IncomingMessage,
  response: ServerResponse,
): void {
  if (!origin || !(allowed.includes('*') || allowed.includes(origin))) return;
  response.setHeader('access-control-allow-origin', origin);
  response.setHeader('access-control-expose-headers', '*');
  response.setHeader('vary', 'origin');
}

/** A browser asks this before it lets another site's script call. It starts no run. */
function preflight(method: string, { headers }: IncomingMessage): Answer {
  return {
    status: 204,
    headers: [
      ['access-control-allow-methods', method],
      ['access-control-allow-headers', headers['access-control-request-headers'] ?? ''],
    ],
    base64: '',
  };
}
