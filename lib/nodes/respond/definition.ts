import { isJsonObject } from '@/lib/json';
import { quote } from '@/lib/text';
import { defineNode, MAIN_PORT } from '../define-node';
import { isReservedHeader } from './answer';

const BODIES = [
  { value: 'first_item', label: 'The first item' },
  { value: 'all_items', label: 'All items' },
  { value: 'json', label: 'JSON' },
  { value: 'text', label: 'Text or HTML' },
  { value: 'file', label: 'A file' },
  { value: 'redirect', label: 'A redirect' },
  { value: 'nothing', label: 'No body' },
] as const;

export const respondNode = defineNode({
  type: 'respond',
  version: 1,
  title: 'Respond',
  description:
    'Answers the request that started the run, when its Webhook is set to answer by a Respond node. Items pass through.',
  category: 'network',
  keywords: ['webhook', 'response', 'reply', 'answer', 'return', 'redirect', 'html'],
  inputs: [MAIN_PORT],
  outputs: [MAIN_PORT],
  fields: {
    respondWith: { kind: 'select', label: 'Answer with', default: 'first_item', options: BODIES },
    json: {
      kind: 'json',
      label: 'JSON',
      required: true,
      placeholder: '{ "ok": true }',
      showWhen: { respondWith: ['json'] },
    },
    text: { kind: 'text', label: 'Text', multiline: true, showWhen: { respondWith: ['text'] } },
    contentType: {
      kind: 'text',
      label: 'Content type',
      required: true,
      default: 'text/plain; charset=utf-8',
      help: 'For a page, text/html; charset=utf-8.',
      showWhen: { respondWith: ['text'] },
    },
    file: {
      kind: 'text',
      label: 'File',
      help: "The name under which the item holds it. Leave it empty for the item's first file.",
      showWhen: { respondWith: ['file'] },
    },
    url: {
      kind: 'text',
      label: 'URL',
      format: 'url',
      required: true,
      showWhen: { respondWith: ['redirect'] },
    },
    redirectStatus: {
      kind: 'number',
      label: 'Status',
      required: true,
      default: 302,
      min: 301,
      max: 308,
      showWhen: { respondWith: ['redirect'] },
    },
    status: {
      kind: 'number',
      label: 'Status',
      required: true,
      default: 200,
      min: 200,
      max: 599,
      showWhen: { respondWith: ['first_item', 'all_items', 'json', 'text', 'file', 'nothing'] },
    },
    headers: {
      kind: 'list',
      label: 'Headers',
      rowLabel: 'Header',
      mayHoldSecrets: true,
      fields: {
        name: { kind: 'text', label: 'Name', required: true },
        value: { kind: 'text', label: 'Value' },
      },
    },
  },
  effect: () => 'none',
  summary: ({ respondWith }) => BODIES.find(({ value }) => value === respondWith)?.label ?? '',
  check: ({ headers }) =>
    (Array.isArray(headers) ? headers : []).flatMap((row, index) => {
      const name = isJsonObject(row) ? String(row.name).trim() : '';
      return isReservedHeader(name.toLowerCase())
        ? [{ param: `headers.${index}.name`, message: refuseHeader(name) }]
        : [];
    }),
});

export function refuseHeader(name: string): string {
  return `An answer cannot set ${quote(name)}, since webhooks share their address with Flowgrid. Remove the header.`;
}
