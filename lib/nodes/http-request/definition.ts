import type { JsonObject } from '@/lib/base/json';
import { upgradeCap } from '@/lib/node-kit/caps';
import type { ParamFault } from '@/lib/node-kit/check-params';
import { defineNode } from '@/lib/node-kit/define-node';
import type { ValuesOf } from '@/lib/node-kit/fields';
import { shownFields } from '@/lib/node-kit/params';
import { fixedHost, urlFaults } from '@/lib/node-kit/url-values';
import { answerFields, bodyFields, encodingFields, nameAndValue, pagingFields } from './fields';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'] as const;
const WEBDAV_METHODS = ['PROPFIND', 'REPORT', 'MKCOL', 'COPY', 'MOVE'] as const;
const READING_METHODS: readonly unknown[] = ['GET', 'HEAD', 'OPTIONS', 'PROPFIND', 'REPORT'];

const READS_AT_ONCE = 128;

const httpRequestNode = defineNode({
  type: 'http_request',
  version: 2,
  upgrades: { 2: upgrade },
  title: 'HTTP Request',
  description: 'Calls a URL once for each item. A JSON array in the answer becomes one item per element.',
  gives:
    'The JSON answer, an item for each element of an array. Text is {data}. With the status, {statusCode, headers, body, …}.',
  category: 'network',
  keywords: [
    'api',
    'fetch',
    'rest',
    'url',
    'get',
    'post',
    'download',
    'upload',
    'pagination',
    'curl',
    'graphql',
    'call an api',
    'endpoint',
  ],
  icon: 'Globe',
  order: 60,
  fields: {
    method: {
      kind: 'select',
      minorOptions: ['HEAD', 'OPTIONS', ...WEBDAV_METHODS],
      label: 'Method',
      options: [...METHODS, ...WEBDAV_METHODS],
    },
    url: {
      kind: 'text',
      format: 'url',
      takesCurl: true,
      label: 'URL',
      required: true,
      placeholder: 'https://api.example.com/orders',
    },
    connection: { kind: 'connection', minor: true, label: 'Connection', accepts: ['http'] },
    query: {
      kind: 'list',
      mayHoldSecrets: true,
      label: 'Query parameters',
      rowLabel: 'Query parameter',
      fields: nameAndValue,
    },
    headers: {
      kind: 'list',
      mayHoldSecrets: true,
      label: 'Headers',
      rowLabel: 'Header',
      fields: nameAndValue,
    },
    ...bodyFields,
    ...answerFields,
    ...pagingFields,
    timeoutSeconds: {
      kind: 'number',
      minor: true,
      label: 'Timeout in seconds',
      required: true,
      default: 30,
      min: 0.1,
      max: 600,
    },
    pauseSeconds: {
      kind: 'number',
      rare: true,
      label: 'Pause between items, in seconds',
      default: 0,
      min: 0,
      max: 300,
    },
    pauseAfter: { kind: 'number', rare: true, label: 'Items between pauses', default: 1, min: 1, max: 1e6 },
    anyCertificate: {
      kind: 'boolean',
      rare: true,
      label: "Do not check the server's certificate",
      help: 'Anyone on the way can then read and change the request, so a connection is never sent this way.',
      showWhen: { connection: [''] },
    },
    ...encodingFields,
  },
  effect: ({ method }) => (READING_METHODS.includes(method) ? 'read' : 'write'),
  // Whoever asks for a pause between items does not want them side by side.
  itemsAtOnce: ({ method, pauseSeconds }) =>
    READING_METHODS.includes(method) && !pauseSeconds ? READS_AT_ONCE : 1,
  summary: ({ method, url }) => (url ? `${method} ${String(url).replace(/^https?:\/\//, '')}` : 'No URL yet'),
  reaches: ({ method, url }) => `${method} ${fixedHost(String(url)) ?? 'a host that the run computes'}`,
  check: (params) => [...urlFaults(params), ...pagingFaults(params)],
});

export default httpRequestNode;

export type HttpParams = ValuesOf<typeof httpRequestNode.fields>;

function upgrade(params: JsonObject): JsonObject {
  const { method = 'GET', paging = 'none' } = params;
  return {
    // A limit that was hidden was never chosen.
    ...(paging === 'none' ? { ...params, maxPages: 0 } : upgradeCap(params, 'maxPages')),
    // Version 1 hid the body of these, and sent none.
    ...(READING_METHODS.includes(method) && { bodyType: 'none' }),
    urlValues: 'path',
    listFormat: 'comma',
    omitMissing: false,
  };
}

function pagingFaults(params: JsonObject): ParamFault[] {
  const shown = new Set(shownFields({ ...bodyFields, ...pagingFields }, params).map(([name]) => name));
  const isInBody = shown.has('pageParamIn') && params.pageParamIn === 'body';
  if (!isInBody || shown.has('jsonBody') || shown.has('formBody')) return [];
  return [{ param: 'pageParamIn', message: 'Paging in the body needs a JSON or form body.' }];
}
