import { Headers } from 'undici';
import { StepFailure } from '@/lib/engine/step-failure';
import { stringifyJson } from '@/lib/json';
import { quote } from '@/lib/text';
import type { ParamsOf } from '../executor';
import type { httpRequestNode } from './definition';

export type HttpParams = ParamsOf<typeof httpRequestNode>;

export interface OutgoingRequest {
  url: URL;
  method: string;
  headers: Headers;
  body?: string;
}

export function buildRequest(params: HttpParams, itemIndex: number, idempotencyKey: string): OutgoingRequest {
  const { body, contentType } = bodyOf(params);
  const headers = headersOf(params, itemIndex);
  const defaults = {
    accept: params.responseFormat === 'json' ? 'application/json' : undefined,
    'content-type': contentType,
    'idempotency-key': idempotencyKey,
    'user-agent': 'Flowgrid',
  };
  for (const [name, value] of Object.entries(defaults)) {
    if (value && !headers.has(name)) headers.set(name, value);
  }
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

function bodyOf({ bodyType, jsonBody, formBody, textBody }: HttpParams): {
  body?: string;
  contentType?: string;
} {
  switch (bodyType) {
    case 'none':
      return {};
    case 'json':
      return { body: stringifyJson(jsonBody), contentType: 'application/json' };
    case 'form':
      return { body: encodePairs(formBody), contentType: 'application/x-www-form-urlencoded' };
    case 'text':
      return { body: textBody, contentType: 'text/plain; charset=utf-8' };
  }
}

function encodePairs(rows: HttpParams['query']): string {
  return new URLSearchParams(rows.map(({ name, value }) => [name, value])).toString();
}
