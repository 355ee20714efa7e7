import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import querystring from 'node:querystring';
import { MIMEType, promisify } from 'node:util';
import { brotliDecompress, gunzip, inflate } from 'node:zlib';
import { parse as parseDisposition } from 'content-disposition';
import { AppError } from '@/lib/base/errors';
import { type Json, type JsonObject, MAX_JSON_DEPTH, nestsTooDeep, parseJson } from '@/lib/base/json';
import { MAX_WEBHOOK_BODY_BYTES, megabytes } from '@/lib/base/limits';
import type { Chunks, FileContent, FileStore } from '@/lib/node-kit/abilities/files';
import type { Files } from '@/lib/node-kit/items';
import { decodeText, encodingOf } from '@/lib/node-kit/server/body-text';
import { bufferUpTo, UNKNOWN_TYPE } from '@/lib/node-kit/server/files';
import { upTo } from '@/lib/node-kit/server/http/outbound';
import { fieldsOf, Refusal } from '@/lib/node-kit/server/trigger';
import { RETRY_AFTER } from '@/lib/platform/outage';
import type { Admit } from '../intake';
import { readMultipart } from './read-multipart';

export interface Content {
  body: Json;
  files?: Files;
}

/** How a request's body gets into memory, and where its files go. */
export interface Destination {
  admit: Admit;
  store: FileStore;
  maxBytes: number;
}

type Store = Pick<FileStore, 'write'>;

/** n8n takes a body of any other type as a file. */
const READ_BY_N8N = /^(?:application\/(?:json|x-www-form-urlencoded)|text\/plain|[^;]*[/+]xml)\s*(?:;|$)/i;

const UNPACKERS = new Map([
  ['gzip', promisify(gunzip)],
  ['x-gzip', promisify(gunzip)],
  ['deflate', promisify(inflate)],
  ['br', promisify(brotliDecompress)],
]);

const tooLarge = (maxBytes = MAX_WEBHOOK_BODY_BYTES) =>
  new Refusal(413, `A webhook takes such a body of at most ${megabytes(maxBytes)}.`);

/** For a body that must be checked before any of it is stored. */
export async function readBytes(request: IncomingMessage, admit: Admit): Promise<Buffer> {
  return inMemory(await receive(request, admit, MAX_WEBHOOK_BODY_BYTES));
}

/** A small body whole, and a larger one as a stream. */
async function receive(request: IncomingMessage, admit: Admit, maxBytes: number): Promise<Buffer | Chunks> {
  if (Number(request.headers['content-length']) > maxBytes) throw tooLarge(maxBytes);
  // Destroying the request would cut the connection before the caller has read why.
  const chunks = upTo(maxBytes, request.iterator({ destroyOnReturn: false }), () => tooLarge(maxBytes));
  return bufferUpTo(MAX_WEBHOOK_BODY_BYTES, admit(chunks, request.headers['content-encoding']));
}

function inMemory(content: Buffer | Chunks): Buffer {
  if (Buffer.isBuffer(content)) return content;
  throw tooLarge();
}

/** `options` are the Webhook node's `keepBody`, `fileKey` and `likeN8n`. `read` is the body, if it has been read. */
export async function readContent(
  request: IncomingMessage,
  { admit, store: files, maxBytes }: Destination,
  options: JsonObject = {},
  read?: Buffer,
): Promise<Content> {
  const { 'content-type': type, 'content-encoding': encoding } = request.headers;
  const store: Store = { write: (content, about) => files.write(content, about).catch(refuseFile) };
  const sent = read ?? (await receive(request, admit, Math.max(maxBytes, MAX_WEBHOOK_BODY_BYTES)));
  const content = await unpack(sent, encoding);
  const isForm = /^multipart\/form-data/i.test(type ?? '');
  const isUnread = options.likeN8n && !isEmpty(content) && !READ_BY_N8N.test(type ?? '');
  const keeps = isForm ? 'read' : isUnread ? 'file' : (options.keepBody ?? 'read');
  const fields = keeps === 'file' ? undefined : await parse(content, type, store);
  const { body = {} } = fields ?? {};
  let kept = fields?.files;
  if (!fields || keeps !== 'read') {
    const shownType = keeps === 'read' && type ? new MIMEType(type).essence : (type ?? UNKNOWN_TYPE);
    const name = parseDisposition(request.headers['content-disposition'] ?? '').parameters.filename || 'data';
    kept = { data: await store.write(content, { name, type: shownType }) };
  }
  const key = String(options.fileKey ?? '').trim();
  if (key === '' || !kept) return { body, files: kept };
  const renamed = Object.values(kept).map((file, index) => [isForm ? `${key}${index}` : key, file]);
  return { body, files: Object.fromEntries(renamed) };
}

const isEmpty = (content: FileContent): boolean => content instanceof Uint8Array && content.length === 0;

function refuseFile(error: unknown): never {
  if (!(error instanceof AppError)) throw error;
  throw error.code === 'INVALID_INPUT'
    ? new Refusal(413, error.message)
    : new Refusal(503, error.message, RETRY_AFTER);
}

/** JSON and forms become objects, and text stays text. Anything else is left unread, to be a file. */
async function parse(
  content: Buffer | Chunks,
  contentType: string | undefined,
  store: Store,
): Promise<Content | undefined> {
  if (isEmpty(content)) return { body: {} };
  if (!contentType)
    return Buffer.isBuffer(content) && isUtf8(content) ? { body: content.toString() } : undefined;

  const { essence, type, params } = await readAs('Content-Type', () => new MIMEType(contentType));
  if (essence === 'multipart/form-data') {
    const { fields, files } = await readMultipart(content, contentType, store);
    return { body: fieldsOf(fields), ...(Object.keys(files).length > 0 && { files }) };
  }
  const isJson = /[/+]json$/.test(essence);
  const isForm = essence === 'application/x-www-form-urlencoded';
  if (!isJson && !isForm && type !== 'text' && !/[/+]xml$/.test(essence)) return undefined;
  const bytes = inMemory(content);
  const text = () => textOf(bytes, encodingOf(bytes, contentType));
  if (isJson) return { body: withinDepth(await readAs('JSON', () => parseJson(text()))) };
  if (isForm) return { body: await readAs('form', () => formOf(bytes, params.get('charset') ?? 'utf-8')) };
  return { body: await readAs('text', text) };
}

/** Only in memory, since a few bytes could otherwise unpack to fill the disk. */
async function unpack(sent: Buffer | Chunks, contentEncoding = ''): Promise<Buffer | Chunks> {
  const encoding = contentEncoding.toLowerCase();
  if (isEmpty(sent) || encoding === '' || encoding === 'identity') return sent;
  const unpacker = UNPACKERS.get(encoding);
  if (!unpacker) throw new Refusal(415, 'The Content-Encoding must be gzip, deflate or br, or left out.');
  return unpacker(inMemory(sent), { maxOutputLength: MAX_WEBHOOK_BODY_BYTES }).catch((error) => {
    throw error.code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : unreadable(`${encoding} body`, error);
  });
}

/** The charset is that of the bytes which the percent escapes stand for. */
function formOf(bytes: Buffer, charset: string): JsonObject {
  const decode = (part: string) => textOf(Buffer.from(part, 'latin1'), charset);
  // The parser would swallow an error of decoding, so it only undoes the escapes.
  const options = { maxKeys: 0, decodeURIComponent: unescape };
  const fields = Object.entries(querystring.parse(bytes.toString('latin1'), '&', '=', options));
  return Object.fromEntries(
    fields.map(([name, value = '']) => [
      decode(name),
      Array.isArray(value) ? value.map(decode) : decode(value),
    ]),
  );
}

function textOf(bytes: Buffer, encoding: string): string {
  try {
    return decodeText(bytes, encoding);
  } catch {
    throw new Error(`It is not valid ${encoding.toUpperCase()}. Name its charset in the Content-Type.`);
  }
}

function withinDepth(body: Json): Json {
  if (nestsTooDeep(body)) throw new Refusal(400, `JSON may nest at most ${MAX_JSON_DEPTH} levels deep.`);
  return body;
}

async function readAs<Value>(what: string, read: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await read();
  } catch (error) {
    throw unreadable(what, error);
  }
}

function unreadable(what: string, error: unknown): Refusal {
  const reason = error instanceof Error ? ` ${error.message}` : '';
  return new Refusal(400, `The request's ${what} cannot be read.${reason}`);
}
