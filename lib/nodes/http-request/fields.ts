import type { Fields } from '../fields';

const method = ['POST', 'PUT', 'PATCH', 'DELETE'] as const;

export const nameAndValue = {
  name: { kind: 'text', label: 'Name', required: true },
  value: { kind: 'text', label: 'Value' },
} as const satisfies Fields;

const fileKey = {
  kind: 'text',
  label: 'File',
  help: "Its key among the item's files. Leave it empty when the item has one file.",
} as const;

export const bodyFields = {
  bodyType: {
    kind: 'select',
    label: 'Body',
    default: 'none',
    showWhen: { method },
    options: [
      { value: 'none', label: 'None' },
      { value: 'json', label: 'JSON' },
      { value: 'form', label: 'Form' },
      { value: 'multipart', label: 'Multipart form, with files' },
      { value: 'text', label: 'Text' },
      { value: 'file', label: 'A file of the item' },
    ],
  },
  jsonBody: {
    kind: 'json',
    label: 'JSON body',
    required: true,
    placeholder: '{{ $json }}',
    showWhen: { method, bodyType: ['json'] },
  },
  formBody: {
    kind: 'list',
    mayHoldSecrets: true,
    label: 'Form fields',
    rowLabel: 'Form field',
    fields: nameAndValue,
    showWhen: { method, bodyType: ['form', 'multipart'] },
  },
  formFiles: {
    kind: 'list',
    label: 'Form files',
    rowLabel: 'Form file',
    fields: { name: nameAndValue.name, file: fileKey },
    showWhen: { method, bodyType: ['multipart'] },
  },
  textBody: { kind: 'text', label: 'Text body', multiline: true, showWhen: { method, bodyType: ['text'] } },
  fileBody: { ...fileKey, showWhen: { method, bodyType: ['file'] } },
  contentType: {
    kind: 'text',
    label: 'Content type',
    placeholder: 'application/xml',
    help: "Left empty, it is text/plain or the file's own type.",
    showWhen: { method, bodyType: ['text', 'file'] },
  },
} as const satisfies Fields;

export const answerFields = {
  responseFormat: {
    kind: 'select',
    label: 'Read the answer as',
    default: 'auto',
    options: [
      { value: 'auto', label: 'What its content type says' },
      { value: 'json', label: 'JSON' },
      { value: 'text', label: 'Text' },
      { value: 'file', label: 'A file' },
    ],
  },
  responseFile: {
    kind: 'text',
    label: 'Keep the file under the key',
    required: true,
    default: 'data',
    showWhen: { responseFormat: ['file'] },
  },
  itemsPath: {
    kind: 'text',
    label: 'Field that holds the items',
    placeholder: 'results',
    help: 'For a list inside a JSON answer. Left empty, the whole answer is used.',
    showWhen: { responseFormat: ['auto', 'json'] },
  },
  fullResponse: { kind: 'boolean', label: 'Include the status and headers', default: false },
  neverFail: { kind: 'boolean', label: 'Never fail on an error status', default: false },
  followRedirects: { kind: 'boolean', label: 'Follow redirects', default: true },
} as const satisfies Fields;

const byParameter = { paging: ['page', 'offset', 'cursor'] } as const;
const whenPaging = { paging: [...byParameter.paging, 'next_url', 'link_header'] } as const;

export const pagingFields = {
  paging: {
    kind: 'select',
    label: 'Paging',
    default: 'none',
    options: [
      { value: 'none', label: 'None' },
      { value: 'page', label: 'Page number' },
      { value: 'offset', label: 'Offset' },
      { value: 'cursor', label: 'Cursor in the answer' },
      { value: 'next_url', label: 'Next URL in the answer' },
      { value: 'link_header', label: 'Link header' },
    ],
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
    default: 'query',
    options: [
      { value: 'query', label: 'The query' },
      { value: 'body', label: 'The body' },
    ],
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
  firstOffset: {
    kind: 'number',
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
    help: 'When named, paging ends unless it is true.',
    showWhen: whenPaging,
  },
  maxPages: {
    kind: 'number',
    label: 'Most pages for an item',
    default: 100,
    min: 1,
    max: 10_000,
    showWhen: whenPaging,
  },
} as const satisfies Fields;
