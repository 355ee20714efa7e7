import type { Headers } from 'undici';
import { MAX_RESPONSE_BYTES, megabytes } from '@/lib/base/limits';
import { plural, quote } from '@/lib/base/text';
import type { Chunks } from '@/lib/node-kit/abilities/files';
import type { ConnectedOutbound, StreamedBody } from '@/lib/node-kit/abilities/network';
import type { ItemFile } from '@/lib/node-kit/items';
import { MAX_RETRY_DELAY_SECONDS } from '@/lib/node-kit/settings';
import { StepFailure } from '@/lib/node-kit/step-failure';
import { bufferUpTo } from '../files';
import { explainFailure } from './outbound';

const MAX_RATE_LIMIT_RETRIES = 5;
const LARGE_ANSWER_BYTES = 256 * 1024;
/** A connection that was made, and then lost. */
const BROKE_OFF = /ECONNRESET|UND_ERR_SOCKET|other side closed|terminated/;

export interface OutgoingRequest {
  url: URL;
  method: string;
  headers: Headers;
  body?: string | Uint8Array | StreamedBody;
}

export interface Answer {
  /** Where it came from, after redirects. */
  url: URL;
  status: number;
  statusText: string;
  headers: Headers;
  bytes: Buffer;
  /** The body, when it has gone to the file store in place of `bytes`. */
  file?: ItemFile;
}

export type Head = Omit<Answer, 'bytes' | 'file'>;

interface SendOptions {
  params: {
    timeoutSeconds: number;
    followRedirects: boolean;
    maxRedirects?: number;
    anyCertificate?: boolean;
  };
  signal: AbortSignal;
  outbound: ConnectedOutbound;
  /** What to do about an answer that is too slow, in a node whose timeout cannot be set. */
  advice?: string;
  log?(line: string): void;
  /** Left out, a rate limit is waited out only when our own haste may have caused it. */
  rest?(seconds: number): Promise<void>;
  /** Takes the place of reading the body into memory. */
  receive?(head: Head, body: Chunks | Uint8Array[]): Promise<Answer>;
  /** The seconds to wait when an answer tells of a rate limit, for a service that has its own way to say so. */
  rateLimit?(answer: Answer, retries: number): number | undefined;
}

export function requireUrl(text: string, itemIndex?: number): URL {
  const fail = (reason: string) =>
    new StepFailure(reason, { param: { path: 'url', label: 'URL' }, itemIndex });
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:')
    throw fail(`${quote(text)} is not a full address that starts with http:// or https://.`);
  if (url.username || url.password)
    throw fail('A URL cannot hold a user name or a password. Use a connection.');
  return url;
}

/** Waits out a 429 that says for how long, and any refusal that came of sending side by side. */
export async function sendRequest(request: OutgoingRequest, options: SendOptions): Promise<Answer> {
  const { rateLimit = (answer) => (answer.status === 429 ? retryAfterSeconds(answer) : undefined) } = options;
  const { traffic } = options.outbound;
  const { host } = request.url;
  const send = () => sendOnce(request, options);
  for (let retries = 0; ; ) {
    const answer = await (traffic?.send(host, send) ?? send());
    const { status } = answer;
    const seconds = rateLimit(answer, retries);
    if (await traffic?.backOff({ host, status, seconds })) continue;
    if (seconds === undefined || seconds > MAX_RETRY_DELAY_SECONDS) return answer;
    if (!options.rest || retries++ === MAX_RATE_LIMIT_RETRIES) return answer;
    options.log?.(`${host} answered ${status}. Trying again in ${plural(seconds, 'second')}.`);
    await options.rest(seconds);
  }
}

/** A date is set against the service's own clock, which may differ from ours. */
export function retryAfterSeconds({ headers }: Pick<Answer, 'headers'>): number | undefined {
  const value = headers.get('retry-after') ?? '';
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value);
  const milliseconds = Date.parse(value) - (Date.parse(headers.get('date') ?? '') || Date.now());
  return Number.isNaN(milliseconds) ? undefined : Math.max(0, Math.ceil(milliseconds / 1000));
}

/** The timeout covers redirects and the whole body. It starts anew for a large body that had to wait for room. */
async function sendOnce({ url, ...request }: OutgoingRequest, options: SendOptions): Promise<Answer> {
  const { params, signal, outbound, advice, receive = receiveWhole } = options;
  signal.throwIfAborted();
  const stop = new AbortController();
  const abort = () => stop.abort();
  let timer = setTimeout(abort, params.timeoutSeconds * 1000);
  signal.addEventListener('abort', abort);
  let answer: Answer | undefined;
  let giveRoomBack: (() => void) | undefined;

  async function* withRoom(body: Chunks | Uint8Array[]): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    for await (const chunk of body) {
      bytes += chunk.length;
      if (bytes > LARGE_ANSWER_BYTES && outbound.traffic && !giveRoomBack) {
        clearTimeout(timer);
        giveRoomBack = await outbound.traffic.roomForLargeAnswer();
        timer = setTimeout(abort, params.timeoutSeconds * 1000);
      }
      yield chunk;
    }
  }

  try {
    const redirect = params.followRedirects ? 'follow' : 'manual';
    const { maxRedirects, anyCertificate } = params;
    const { body, ...head } = await outbound(url, {
      ...request,
      redirect,
      maxRedirects,
      anyCertificate,
      signal: stop.signal,
    });
    answer = await receive(head, withRoom(body));
    // It keeps its room meanwhile, or answers that wait here could pile up.
    if (answer.bytes.length > LARGE_ANSWER_BYTES) await outbound.traffic?.roomToParse(answer.bytes.length);
    return answer;
  } catch (error) {
    if (error instanceof StepFailure || signal.aborted) throw error;
    if (stop.signal.aborted) {
      throw new StepFailure(
        `${url.host} did not answer within ${plural(params.timeoutSeconds, 'second')}. ${advice ?? 'Raise the timeout if it is slow.'}`,
        { param: advice ? undefined : { path: 'timeoutSeconds', label: 'Timeout' }, isUnanswered: true },
      );
    }
    const reason = explainFailure(url, error);
    throw new StepFailure(reason, { isUnanswered: BROKE_OFF.test(reason) });
  } finally {
    clearTimeout(timer);
    giveRoomBack?.();
    // Lets go of a body that was not read to its end.
    if (!answer) abort();
    signal.removeEventListener('abort', abort);
  }
}

export async function receiveWhole(head: Head, body: Chunks | Uint8Array[], advice = ''): Promise<Answer> {
  const bytes = await bufferUpTo(MAX_RESPONSE_BYTES, body);
  if (Buffer.isBuffer(bytes)) return { ...head, bytes };
  throw new StepFailure(
    `The answer is larger than ${megabytes(MAX_RESPONSE_BYTES)}. Ask for less at a time${advice}.`,
  );
}
