import { Headers } from 'undici';
import type { Files } from '@/lib/engine/data';
import { StepFailure } from '@/lib/engine/step-failure';
import { quote } from '@/lib/text';
import { buildBody, encodePairs } from './build-body';
import type { HttpParams } from './definition';

export interface OutgoingRequest {
  url: URL;
  method: string;
  headers: Headers;
  body?: string | Uint8Array;
}

/** What one request is made from: an item, and for a list that comes in pages, a page. */
export interface RequestPlan {
  params: HttpParams;
  files: Files;
  itemIndex: number;
  idempotencyKey: string;
  /** From 1. */
  page: number;
}

export async function buildRequest(plan: RequestPlan): Promise<OutgoingRequest> {
  const { params, itemIndex, idempotencyKey, page } = plan;
  const { body, contentType } = await buildBody(params, plan.files, itemIndex);
  const headers = headersOf(params, itemIndex);
  // A typed multipart type would lack the boundary.
  if (params.bodyType === 'multipart') headers.delete('content-type');
  const defaults = {
    accept: params.responseFormat === 'json' ? 'application/json' : undefined,
    'content-type': contentType,
    'idempotency-key': idempotencyKey,
    'user-agent': 'Flowgrid',
  };
  for (const [name, value] of Object.entries(defaults)) {
    if (value && !headers.has(name)) headers.set(name, value);
  }
  if (page > 1) headers.set('idempotency-key', `${headers.get('idempotency-key')}-p${page}`);
  return { url: urlOf(params, itemIndex), method: params.method, headers, body };
}

function urlOf({ url: text, query }: HttpParams, itemIndex: number): URL {
  const fail = (reason: string) =>
    new StepFailure(reason, { param: { path: 'url', label: 'URL' }, itemIndex });
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw fail(`${quote(text)} is not a full address that starts with http:// or https://.`);
  }
  if (url.username || url.password) {
    throw fail('A URL cannot hold a user name or a password. Send an Authorization header.');
  }
  // Appended as text, since `searchParams` would also rewrite the query that the author wrote.
  url.search = [url.search.slice(1), encodePairs(query)].filter(Boolean).join('&');
  return url;
}

function headersOf(params: HttpParams, itemIndex: number): Headers {
  const headers = new Headers();
  for (const [row, { name, value }] of params.headers.entries()) {
    try {
      headers.append(name.trim(), value);
    } catch {
      throw new StepFailure(
        'A name is letters, digits and dashes, and a value is one line of Latin text. Encode anything else.',
        { param: { path: `headers.${row}.value`, label: `Header ${quote(name)}` }, itemIndex },
      );
    }
  }
  return headers;
}
