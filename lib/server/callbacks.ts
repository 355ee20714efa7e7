import type { IncomingMessage, RequestListener } from 'node:http';
import { parse as parseQuery } from 'node:querystring';
import { isJsonObject, type JsonObject } from '@/lib/base/json';
import type { Engine } from '@/lib/engine/engine';
import { findCallback, receiveCallback } from '@/lib/engine/waits/callbacks';
import type { Item } from '@/lib/node-kit/items';
import { Refusal } from '@/lib/node-kit/server/trigger';
import type { Database } from '@/lib/platform/db/client';
import type { Logger } from '@/lib/platform/log';
import { internalRefusal } from '@/lib/platform/outage';
import type { Intake } from './intake';
import { skipRest } from './skip-rest';
import { type Content, readContent } from './webhooks/read-body';

/** Serves `$resumeUrl`. The URL is the whole proof, so no cookie is read and any origin may call. */
export function createCallbacks({
  db,
  engine,
  intake,
  log,
}: {
  db: Database;
  engine: Engine;
  intake: Intake;
  log: Logger;
}): RequestListener {
  async function accept(request: IncomingMessage): Promise<{ runId: string }> {
    // Mail scanners and chat previews fetch the links that they see, which must not use one up.
    if (request.method !== 'POST') throw new Refusal(405, 'Send the callback as a POST.', { allow: 'POST' });
    const [path = '', ...search] = (request.url ?? '').split('?');
    const callback = await findCallback(db, path);
    if (!callback) throw new Refusal(404, 'No run waits at this URL. Check that it was copied whole.');
    const { files } = engine;
    const outcome = await intake.during(callback.workspaceId, async (admit) => {
      const store = files.of(callback.workspaceId);
      const content = await readContent(request, { admit, store, maxBytes: files.maxBytes });
      return receiveCallback(db, engine, callback, withQuery(itemsOf(content), search.join('?')));
    });
    if (outcome === 'used') throw new Refusal(409, 'This URL has already been used.');
    if (outcome === 'too-late') throw new Refusal(410, 'The run no longer waits for this callback.');
    return { runId: callback.runId };
  }

  function refusalFor(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    log.error({ err: error }, 'A callback failed on an internal error');
    return internalRefusal(error);
  }

  return async (request, response) => {
    const { status, headers, body } = await accept(request).then(
      (body) => ({ status: 202, headers: {}, body }),
      (error) => {
        const { status, headers, message } = refusalFor(error);
        return { status, headers, body: { error: message } };
      },
    );
    skipRest(request);
    response
      .writeHead(status, { ...headers, 'content-type': 'application/json', 'cache-control': 'no-store' })
      .end(JSON.stringify(body));
  };
}

function itemsOf({ body, files }: Content): Item[] {
  if (Array.isArray(body) && body.length > 0 && body.every(isJsonObject))
    return body.map((json) => ({ json }));
  return [{ json: isJsonObject(body) ? body : { body }, files }];
}

/** Some senders put their whole answer in the URL, as in `?state=paid`. */
function withQuery(items: Item[], search: string): Item[] {
  if (search === '') return items;
  if (items.some(({ json }) => Object.hasOwn(json, 'query')))
    throw new Refusal(
      400,
      "The URL's parameters become the field 'query', which the body has too. Send only one.",
    );
  const query = { ...parseQuery(search, '&', '=', { maxKeys: 0 }) } as JsonObject;
  return items.map((item) => ({ ...item, json: { ...item.json, query } }));
}
