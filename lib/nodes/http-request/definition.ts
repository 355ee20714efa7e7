import { isTemplate } from '@/lib/expressions/template';
import { defineNode, MAIN_PORT } from '../define-node';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'] as const;
const READING_METHODS: readonly unknown[] = ['GET', 'HEAD', 'OPTIONS'];
const METHODS_WITH_BODY = ['POST', 'PUT', 'PATCH', 'DELETE'] as const;

const nameAndValue = {
  name: { kind: 'text', label: 'Name', required: true },
  value: { kind: 'text', label: 'Value' },
} as const;

export const httpRequestNode = defineNode({
  type: 'http_request',
  version: 1,
  title: 'HTTP Request',
  description: 'Calls a URL once for each item. A JSON array in the answer becomes one item per element.',
  category: 'network',
  keywords: ['api', 'fetch', 'rest', 'url', 'get', 'post'],
  inputs: [MAIN_PORT],
  outputs: [MAIN_PORT],
  fields: {
    method: {
      kind: 'select',
      label: 'Method',
      default: 'GET',
      options: METHODS.map((method) => ({ value: method, label: method })),
    },
    url: {
      kind: 'text',
      format: 'url',
      label: 'URL',
      required: true,
      placeholder: 'https://api.example.com/orders',
    },
    connection: {
      kind: 'connection',
      label: 'Connection',
      accepts: ['api_key', 'bearer', 'basic', 'oauth2_authorization_code', 'oauth2_client_credentials'],
    },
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
    bodyType: {
      kind: 'select',
      label: 'Body',
      default: 'none',
      showWhen: { method: METHODS_WITH_BODY },
      options: [
        { value: 'none', label: 'None' },
        { value: 'json', label: 'JSON' },
        { value: 'form', label: 'Form' },
        { value: 'text', label: 'Text' },
      ],
    },
    jsonBody: {
      kind: 'json',
      label: 'JSON body',
      required: true,
      placeholder: '{{ $json }}',
      showWhen: { method: METHODS_WITH_BODY, bodyType: ['json'] },
    },
    formBody: {
      kind: 'list',
      label: 'Form fields',
      rowLabel: 'Form field',
      fields: nameAndValue,
      showWhen: { method: METHODS_WITH_BODY, bodyType: ['form'] },
    },
    textBody: {
      kind: 'text',
      label: 'Text body',
      multiline: true,
      showWhen: { method: METHODS_WITH_BODY, bodyType: ['text'] },
    },
    responseFormat: {
      kind: 'select',
      label: 'Read the answer as',
      default: 'auto',
      options: [
        { value: 'auto', label: 'What its content type says' },
        { value: 'json', label: 'JSON' },
        { value: 'text', label: 'Text' },
      ],
    },
    timeoutSeconds: {
      kind: 'number',
      label: 'Timeout in seconds',
      required: true,
      default: 30,
      min: 0.1,
      max: 600,
    },
  },
  effect: ({ method }) => (READING_METHODS.includes(method) ? 'read' : 'write'),
  summary: ({ method, url }) => (url ? `${method} ${String(url).replace(/^https?:\/\//, '')}` : 'No URL yet'),
  reaches: ({ method, url }) => `${method} ${fixedHost(String(url)) ?? 'a host that the run computes'}`,
  check: ({ url }) =>
    url === '' || isTemplate(url) || fixedHost(String(url))
      ? []
      : [{ param: 'url', message: 'URL must be a full address that starts with http:// or https://.' }],
});

/** The host, unless an expression could still change it. */
function fixedHost(url: string): string | undefined {
  const origin = /^https?:\/\/[^/\\?#]+/i.exec(url.trim())?.[0];
  return origin && !isTemplate(origin) && URL.canParse(origin) ? new URL(origin).host : undefined;
}
