import type { Files } from '@/lib/engine/data';
import { StepFailure } from '@/lib/engine/step-failure';
import { type Json, type JsonObject, stringifyJson } from '@/lib/json';
import { listSome, quote } from '@/lib/text';
import { MAIN_PORT } from '../define-node';
import type { Executor, ParamsOf } from '../executor';
import { type Answer, isReservedHeader } from './answer';
import { refuseHeader, type respondNode } from './definition';

type Params = ParamsOf<typeof respondNode>;

/** The batch gives one answer, from its first item's values. */
export const executeRespond: Executor<typeof respondNode> = async (context) => {
  const { items, resolveParams, filesOf, environment, emit } = context;
  const params = (await resolveParams())(0);
  const content = contentOf(params, items, filesOf(0));
  const status = Math.trunc(params.respondWith === 'redirect' ? params.redirectStatus : params.status);
  const headers = [...withOwnHeaders(content.headers, params.headers)];
  await environment.respond?.({ status, headers, base64: content.base64 });
  for (const [index, json] of items.entries()) emit(MAIN_PORT, json, index);
};

function contentOf(params: Params, items: readonly JsonObject[], files: Files): Omit<Answer, 'status'> {
  switch (params.respondWith) {
    case 'first_item':
      return asJson(items[0] ?? {});
    case 'all_items':
      return asJson([...items]);
    case 'json':
      return asJson(params.json ?? null);
    case 'text':
      return asText(params.text, params.contentType);
    case 'file':
      return asFile(params.file, files);
    case 'redirect':
      return { headers: [['location', webAddress(params.url)]], base64: '' };
    case 'nothing':
      return { headers: [], base64: '' };
  }
}

function asJson(value: Json): Omit<Answer, 'status'> {
  return asText(stringifyJson(value), 'application/json');
}

function asText(text: string, type: string): Omit<Answer, 'status'> {
  return { headers: [['content-type', type]], base64: Buffer.from(text).toString('base64') };
}

function asFile(name: string, files: Files): Omit<Answer, 'status'> {
  const [, file] = Object.entries(files).find(([key]) => name === '' || key === name) ?? [];
  if (!file) {
    const held = listSome(Object.keys(files));
    const reason = held
      ? `The item has no file ${quote(name)}. Its files: ${held}.`
      : 'The item has no file.';
    throw new StepFailure(reason, { param: { path: 'file', label: 'File' }, itemIndex: 0 });
  }
  const fileName = encodeURIComponent(Buffer.from(file.name).toString()).replaceAll("'", '%27');
  return {
    headers: [
      ['content-type', file.type || 'application/octet-stream'],
      ['content-disposition', `attachment; filename*=UTF-8''${fileName}`],
    ],
    base64: file.base64,
  };
}

function webAddress(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === 'https:' || url?.protocol === 'http:') return url.href;
  throw new StepFailure(`${quote(text)} is not a full http:// or https:// address.`, {
    param: { path: 'url', label: 'URL' },
  });
}

/** The node's own headers replace those that follow from the body. */
function withOwnHeaders(implied: Answer['headers'], own: Params['headers']): Map<string, string> {
  const headers = new Map([
    ...implied,
    ...own.map(({ name, value }) => [name.trim().toLowerCase(), value] as const),
  ]);
  const param = { path: 'headers', label: 'Headers' };
  for (const [name, value] of headers) {
    if (isReservedHeader(name)) throw new StepFailure(refuseHeader(name), { param });
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[^\t\x20-\x7e\x80-\xff]/.test(value)) {
      const reason = `${quote(name)} cannot be sent. A name has no spaces, and a value no line breaks or characters beyond Latin-1.`;
      throw new StepFailure(reason, { param });
    }
  }
  return headers;
}
