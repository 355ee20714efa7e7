import { MAX_REDIRECTS } from '@/lib/base/hosts';
import { atLimitField } from '@/lib/node-kit/caps';
import { fileField } from '@/lib/node-kit/common-fields';
import type { Fields } from '@/lib/node-kit/fields';
import { urlValuesField } from '@/lib/node-kit/url-values';

export const MAX_PAGES = 10_000;

const asN8n = { dialect: ['n8n', 'n8n_old'] } as const;

export const BLANK_NAME = "{{ '' }}";

export const nameAndValue = {
  name: { kind: 'text', label: 'Name', required: true, blank: BLANK_NAME },
  value: { kind: 'text', label: 'Value', keepsValue: true },
} as const satisfies Fields;

export const bodyFields = {
  bodyType: {
    kind: 'select',
    minorOptions: ['fields', 'multipart', 'file'],
    label: 'Body',
    options: {
      none: 'None',
      json: 'JSON',
      fields: 'JSON, from named fields',
      form: 'Form',
      multipart: 'Multipart form, with files',
      text: 'Text',
      file: 'A file of the item',
    },
  },
  jsonBody: {
    kind: 'json',
    mayHoldSecrets: true,
    label: 'JSON body',
    required: true,
    placeholder: '{{ $json }}',
    omitsMissingWhen: { omitMissing: [true] },
    pastesWhen: asN8n,
    showWhen: { bodyType: ['json'] },
  },
  formBody: {
    kind: 'list',
    mayHoldSecrets: true,
    label: 'Form fields',
    rowLabel: 'Form field',
    fields: nameAndValue,
    showWhen: { bodyType: ['fields', 'form', 'multipart'] },
  },
  formFiles: {
    kind: 'list',
    label: 'Form files',
    rowLabel: 'Form file',
    fields: { name: nameAndValue.name, file: fileField },
    showWhen: { bodyType: ['multipart'] },
  },
  textBody: {
    kind: 'text',
    label: 'Text body',
    multiline: true,
    keepsValue: true,
    showWhen: { bodyType: ['text'] },
  },
  fileBody: { ...fileField, showWhen: { bodyType: ['file'] } },
  contentType: {
    kind: 'text',
    label: 'Content type',
    placeholder: 'application/xml',
    help: "Left empty, it is text/plain or the file's own type.",
    showWhen: { bodyType: ['text', 'file'] },
  },
} as const satisfies Fields;

export const answerFields = {
  responseFormat: {
    kind: 'select',
    minor: true,
    label: 'Read the answer as',
    options: { auto: 'What its content type says', json: 'JSON', text: 'Text', file: 'A file' },
  },
  responseFile: {
    kind: 'text',
    label: 'Keep the file under the key',
    required: true,
    default: 'data',
    showWhen: { responseFormat: ['file'] },
  },
  textField: {
    kind: 'text',
    rare: true,
    label: 'Keep the text in the field',
    required: true,
    default: 'data',
    showWhen: { responseFormat: ['text'], ...asN8n },
  },
  itemsPath: {
    kind: 'text',
    label: 'Field that holds the items',
    placeholder: 'results',
    help: 'For a list inside a JSON answer. Left empty, the whole answer is used.',
    showWhen: { responseFormat: ['auto', 'json'] },
  },
  fullResponse: { kind: 'boolean', label: 'Include the status and headers' },
  neverFail: { kind: 'boolean', minor: true, label: 'Never fail on an error status' },
  followRedirects: { kind: 'boolean', rare: true, label: 'Follow redirects', default: true },
  maxRedirects: {
    kind: 'number',
    rare: true,
    label: 'Most redirects',
    default: MAX_REDIRECTS,
    min: 1,
    max: MAX_REDIRECTS,
    showWhen: { followRedirects: [true], ...asN8n },
  },
} as const satisfies Fields;

const byParameter = { paging: ['page', 'offset', 'cursor'] } as const;
const whenPaging = { paging: [...byParameter.paging, 'next_url', 'link_header'] } as const;

export const pagingFields = {
  paging: {
    kind: 'select',
    minor: true,
    label: 'Paging',
    options: {
      none: 'None',
      page: 'Page number',
      offset: 'Offset',
      cursor: 'Cursor in the answer',
      next_url: 'Next URL in the answer',
      link_header: 'Link header',
    },
  },
  pageParam: {
    kind: 'text',
    label: 'Paging parameter',
    required: true,
    help: 'The name that the page number, offset or cursor is sent under.',
    showWhen: byParameter,
  },
  pageParamIn: {
    kind: 'select',
    label: 'Send it in',
    options: { query: 'The query', body: 'The body', header: 'A header' },
    showWhen: byParameter,
  },
  firstPage: {
    kind: 'number',
    label: 'First page',
    default: 1,
    min: 0,
    max: 1e9,
    showWhen: { paging: ['page'] },
  },
  pageStep: {
    kind: 'number',
    rare: true,
    label: 'Add for each page',
    default: 1,
    min: 1,
    max: 1e9,
    showWhen: { paging: ['page'] },
  },
  firstOffset: {
    kind: 'number',
    rare: true,
    label: 'First offset',
    default: 0,
    min: 0,
    max: 1e12,
    showWhen: { paging: ['offset'] },
  },
  nextPath: {
    kind: 'text',
    label: 'Field that leads to the next page',
    required: true,
    placeholder: 'meta.next',
    help: "Paging ends when it is missing or empty. data.-1.id is the id of a list's last element.",
    showWhen: { paging: ['cursor', 'next_url'] },
  },
  hasMorePath: {
    kind: 'text',
    label: 'Field that says there is more',
    placeholder: 'has_more',
    showWhen: whenPaging,
  },
  endsWhen: {
    kind: 'select',
    rare: true,
    label: 'Paging ends when that field is',
    options: { false: 'False, null, 0 or empty', missing: 'One of those, or missing', true: 'True' },
    showWhen: whenPaging,
  },
  endStatuses: {
    kind: 'text',
    rare: true,
    label: 'Statuses that end paging',
    placeholder: '404',
    help: 'For a service that refuses the page after the last. Put commas between them.',
    showWhen: whenPaging,
  },
  pagePauseSeconds: {
    kind: 'number',
    rare: true,
    label: 'Seconds between pages',
    default: 0,
    min: 0,
    max: 300,
    showWhen: whenPaging,
  },
  maxPages: {
    kind: 'number',
    label: 'Most pages for an item',
    default: 0,
    min: 0,
    max: MAX_PAGES,
    help: '0 is all of them.',
    showWhen: whenPaging,
  },
  atLimit: { ...atLimitField, showWhen: whenPaging },
} as const satisfies Fields;

/** How values are written into the request. */
export const encodingFields = {
  urlValues: { ...urlValuesField, rare: true },
  listFormat: {
    kind: 'select',
    rare: true,
    label: 'A list in a query or form',
    options: { repeat: 'a=1&a=2', brackets: 'a[]=1&a[]=2', indices: 'a[0]=1&a[1]=2', comma: 'a=1,2' },
  },
  omitMissing: {
    kind: 'boolean',
    rare: true,
    label: 'Leave out missing values',
    default: true,
    help: 'Turned off, they are sent as empty text, or as null in JSON.',
  },
  dialect: {
    kind: 'select',
    rare: true,
    label: 'Behave as',
    options: { flowgrid: 'Flowgrid', n8n: "n8n's node", n8n_old: "n8n's node, versions 1 and 2" },
  },
  queryJson: {
    kind: 'json',
    rare: true,
    mayHoldSecrets: true,
    label: 'Query as JSON',
    pastesWhen: asN8n,
    showWhen: asN8n,
  },
  headersJson: {
    kind: 'json',
    rare: true,
    mayHoldSecrets: true,
    label: 'Headers as JSON',
    pastesWhen: asN8n,
    showWhen: asN8n,
  },
} as const satisfies Fields;
