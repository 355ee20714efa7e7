import { defineNode, MAIN_PORT } from '@/lib/node-kit/define-node';
import { labelOf } from '@/lib/node-kit/fields';
import { urlValuesField } from '@/lib/node-kit/url-values';
import { headerFaults, headersField } from './headers';

export const ANSWER_PORT = 'answer';

const BODIES = {
  first_item: 'The first item',
  all_items: 'All items',
  json: 'JSON',
  text: 'Text or HTML',
  file: 'A file',
  redirect: 'A redirect',
  nothing: 'No body',
} as const;

export default defineNode({
  type: 'respond',
  version: 2,
  upgrades: { 2: (params) => ({ ...params, urlValues: 'path' }) },
  title: 'Respond',
  description:
    'Answers the request that started the run, when its Webhook is set to answer by a Respond node. Items pass through.',
  gives: 'Its input, unchanged.',
  category: 'network',
  keywords: ['webhook', 'response', 'reply', 'answer', 'return', 'redirect', 'html', 'respond to webhook'],
  icon: 'Reply',
  order: 70,
  ports: ({ showAnswer }) => (showAnswer ? { outputs: [MAIN_PORT, ANSWER_PORT] } : {}),
  movedOutputs: (_before, { showAnswer }) => new Map(showAnswer ? [] : [[ANSWER_PORT, null]]),
  responds: true,
  fields: {
    respondWith: {
      kind: 'select',
      minorOptions: ['file', 'redirect'],
      label: 'Answer with',
      options: BODIES,
    },
    wrapIn: {
      kind: 'text',
      minor: true,
      label: 'Put it in the field',
      placeholder: 'data',
      showWhen: { respondWith: ['first_item', 'all_items'] },
    },
    json: {
      kind: 'json',
      label: 'JSON',
      required: true,
      placeholder: '{ "ok": true }',
      pastesWhen: { likeN8n: [true] },
      showWhen: { respondWith: ['json'] },
    },
    text: {
      kind: 'text',
      label: 'Text',
      multiline: true,
      keepsValue: true,
      showWhen: { respondWith: ['text'] },
    },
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
    headers: { ...headersField, minor: true },
    urlValues: { ...urlValuesField, showWhen: { respondWith: ['redirect'] } },
    showAnswer: { kind: 'boolean', minor: true, label: 'Give the answer on a second output' },
    likeN8n: {
      kind: 'boolean',
      minor: true,
      label: "Behave as n8n's node",
      help: 'Values are pasted into JSON as they are, and text that is a list or an object is sent as JSON.',
      showWhen: { respondWith: ['json', 'text'] },
    },
  },
  effect: () => 'none',
  summary: ({ respondWith }) => labelOf(BODIES, respondWith) ?? '',
  check: ({ headers }) => headerFaults(headers),
});
