import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import { MIMEType } from 'node:util';
import type { ItemFile } from '@/lib/engine/data';
import { megabytes } from '@/lib/engine/limits';
import { type Json, type JsonObject, MAX_JSON_DEPTH, nestsTooDeep, parseJson } from '@/lib/json';
import { MAX_WEBHOOK_BODY_BYTES } from '@/lib/nodes/webhook/limits';
import { Refusal } from './refusal';

export interface Content {
  body: Json;
  files?: Record<string, ItemFile>;
}

export async function readBytes(request: IncomingMessage): Promise<Buffer> {
  const tooLarge = () =>
    new Refusal(413, `A webhook takes a body of at most ${megabytes(MAX_WEBHOOK_BODY_BYTES)}.`);
  if (Number(request.headers['content-length']) > MAX_WEBHOOK_BODY_BYTES) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  // Destroying the request would cut the connection before the caller has read why.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_WEBHOOK_BODY_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** JSON and forms become objects, text stays text, and anything else is the file `data`. */
export async function parseBody(bytes: Buffer, headers: IncomingMessage['headers']): Promise<Content> {
  if (bytes.length === 0) return { body: {} };
  const { 'content-type': contentType, 'content-encoding': encoding = 'identity' } = headers;
  if (encoding !== 'identity') throw new Refusal(415, 'Send the body without a Content-Encoding.');
  if (!contentType)
    return isUtf8(bytes) ? { body: bytes.toString() } : asFile(bytes, 'application/octet-stream');

  const { essence, type, params } = await readAs('Content-Type', () => new MIMEType(contentType));
  const text = () => new TextDecoder(params.get('charset') ?? 'utf-8').decode(bytes);
  if (/[/+]json$/.test(essence)) return { body: withinDepth(await readAs('JSON', () => parseJson(text()))) };
  if (essence === 'application/x-www-form-urlencoded')
    return { body: fieldsOf(new URLSearchParams(bytes.toString())) };
  if (essence === 'multipart/form-data') {
    const message = new Response(new Uint8Array(bytes), { headers: { 'content-type': contentType } });
    return partsOf(await readAs('multipart form', () => message.formData()));
  }
  if (type === 'text' || /[/+]xml$/.test(essence)) return { body: await readAs('text', text) };
  return asFile(bytes, essence);
}

/** A name that comes more than once gets an array. */
export function fieldsOf(entries: Iterable<[string, string]>): JsonObject {
  const byName = new Map<string, string[]>();
  for (const [name, value] of entries) if (!byName.get(name)?.push(value)) byName.set(name, [value]);
  return Object.fromEntries(
    [...byName].map(([name, values]) => [name, values.length > 1 ? values : (values[0] ?? '')]),
  );
}

async function partsOf(form: FormData): Promise<Content> {
  const fields: [string, string][] = [];
  const files = new Map<string, ItemFile>();
  let repeats = 1;
  for (const [name, part] of form) {
    if (typeof part === 'string') fields.push([name, part]);
    // A browser sends a nameless, empty part for a file input that was left alone.
    else if (part.name !== '' || part.size > 0) {
      let key = name;
      while (files.has(key)) key = `${name}_${++repeats}`;
      files.set(key, fileOf(Buffer.from(await part.arrayBuffer()), part.name, part.type));
    }
  }
  return { body: fieldsOf(fields), ...(files.size > 0 && { files: Object.fromEntries(files) }) };
}

function asFile(bytes: Buffer, type: string): Content {
  return { body: {}, files: { data: fileOf(bytes, 'data', type) } };
}

function fileOf(bytes: Buffer, name: string, type: string): ItemFile {
  return { name, type, size: bytes.length, base64: bytes.toString('base64') };
}

function withinDepth(body: Json): Json {
  if (nestsTooDeep(body)) throw new Refusal(400, `JSON may nest at most ${MAX_JSON_DEPTH} levels deep.`);
  return body;
}

async function readAs<Value>(what: string, read: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await read();
  } catch (error) {
    const reason = error instanceof Error ? ` ${error.message}` : '';
    throw new Refusal(400, `The request's ${what} cannot be read.${reason}`);
  }
}
