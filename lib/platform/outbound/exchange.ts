// One request and its answer. `fetch` takes three times the CPU for it, and refuses a body with GET, which search servers ask for.
import { Duplex, pipeline, type Readable } from 'node:stream';
import { constants, createBrotliDecompress, createInflateRaw, createUnzip } from 'node:zlib';
import { type Dispatcher, Headers } from 'undici';
import { orAbort } from '@/lib/base/or-abort';
import { type OutboundInit, type Reply, StreamedBody } from '@/lib/node-kit/abilities/network';

const USUAL_HEADERS = { accept: '*/*', 'accept-encoding': 'gzip, br', 'user-agent': 'Flowgrid' };

// As in a browser, a packed body may be empty or lack its last bytes. HTTP itself tells of one that is cut short.
const LENIENT = { finishFlush: constants.Z_SYNC_FLUSH };
const UNPACKERS = new Map<string, () => Duplex>([
  ['gzip', () => createUnzip(LENIENT)],
  ['x-gzip', () => createUnzip(LENIENT)],
  ['deflate', () => Duplex.from(inflate)],
  ['br', () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
]);
const MOST_ENCODINGS = 5;

/** Some servers leave out the zlib header, whose first byte names method 8. */
async function* inflate(packed: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const chunks = packed[Symbol.asyncIterator]();
  const { value: first } = await chunks.next();
  if (!first) return;
  const inflater = (first[0] & 0x0f) === 8 ? createUnzip(LENIENT) : createInflateRaw(LENIENT);
  inflater.write(first);
  yield* pipeline({ [Symbol.asyncIterator]: () => chunks }, inflater, ignore);
}

/** A body in an unknown encoding is left as it is. */
function unpack(body: Readable, encodings: string | null): Readable {
  const unpackers =
    encodings
      ?.toLowerCase()
      .split(',', MOST_ENCODINGS)
      .map((name) => UNPACKERS.get(name.trim())) ?? [];
  if (!unpackers.every((unpacker) => unpacker !== undefined)) return body;
  return unpackers.reduceRight<Readable>((packed, unpacker) => pipeline(packed, unpacker(), ignore), body);
}

export async function exchange(dispatcher: Dispatcher, url: URL, init: OutboundInit): Promise<Reply> {
  const { method = 'GET', signal } = init;
  const body = init.body instanceof URLSearchParams ? String(init.body) : init.body;
  const sending = dispatcher.request({
    origin: url.origin,
    path: url.pathname + url.search,
    method,
    headers: headersFor(init.headers, body),
    body: body as Dispatcher.RequestOptions['body'],
    responseHeaders: 'raw',
    signal,
  });
  // undici heeds the signal only once it has a connection.
  const answer = await (signal ? orAbort(sending, signal) : sending);
  const headers = new Headers();
  const raw = answer.headers as unknown as string[];
  for (let at = 0; at < raw.length; at += 2) headers.append(raw[at] ?? '', raw[at + 1] ?? '');
  const content = unpack(answer.body, headers.get('content-encoding'));
  // Whoever reads it hears of a failure. One that nobody reads must not end the process.
  content.on('error', ignore);
  return { url, status: answer.statusCode, statusText: answer.statusText, headers, body: content };
}

function ignore(): void {}

function headersFor(given: OutboundInit['headers'], body: OutboundInit['body']): Record<string, string> {
  const headers: Record<string, string> = { ...USUAL_HEADERS };
  if (typeof body === 'string') headers['content-type'] = 'text/plain;charset=UTF-8';
  for (const [name, value] of given instanceof Headers ? given : new Headers(given)) headers[name] = value;
  // A range counts the bytes as they are sent.
  if (headers.range) headers['accept-encoding'] = 'identity';
  // The address guard and the certificate know the host by the URL alone.
  delete headers.host;
  if (body instanceof StreamedBody) headers['content-length'] = String(body.size);
  else delete headers['content-length'];
  return headers;
}
