import { text } from 'node:stream/consumers';
import { MAX_RESPONSE_BYTES, megabytes } from '@/lib/engine/limits';
import { StepFailure } from '@/lib/engine/step-failure';
import { plural } from '@/lib/text';
import { fetchOutbound } from '../outbound';
import type { OutgoingRequest } from './build-request';

export interface Answer {
  ok: boolean;
  /** "404 Not Found" */
  status: string;
  contentType: string;
  body: string;
}

interface SendOptions {
  /** Covers redirects and the whole body. */
  timeoutSeconds: number;
  itemIndex: number;
  signal: AbortSignal;
}

export async function sendRequest(
  { url, ...request }: OutgoingRequest,
  options: SendOptions,
): Promise<Answer> {
  const { timeoutSeconds, itemIndex, signal } = options;
  signal.throwIfAborted();
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timer = setTimeout(abort, timeoutSeconds * 1000);
  signal.addEventListener('abort', abort);
  try {
    const response = await fetchOutbound(url, { ...request, signal: stop.signal });
    return {
      ok: response.ok,
      status: `${response.status} ${response.statusText}`.trim(),
      contentType: response.headers.get('content-type') ?? '',
      body: await text(withinLimit(response.body ?? [], itemIndex)),
    };
  } catch (error) {
    if (error instanceof StepFailure || signal.aborted) throw error;
    if (stop.signal.aborted) {
      throw new StepFailure(
        `${url.host} did not answer within ${plural(timeoutSeconds, 'second')}. Raise the timeout if it is slow.`,
        { param: { path: 'timeoutSeconds', label: 'Timeout' }, itemIndex },
      );
    }
    throw new StepFailure(
      `The request to ${url.host} failed (${causeOf(error)}). Check the address, and that the service is up.`,
      { itemIndex },
    );
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}

/** Counts bytes after decompression. */
async function* withinLimit(chunks: AsyncIterable<Uint8Array> | Uint8Array[], itemIndex: number) {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > MAX_RESPONSE_BYTES) {
      const reason = `The answer is larger than ${megabytes(MAX_RESPONSE_BYTES)}. Ask for less at a time.`;
      throw new StepFailure(reason, { itemIndex });
    }
    yield chunk;
  }
}

/** `fetch` says only "fetch failed". The reason is in its cause, or in the first address that it tried. */
function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause ? causeOf(error.cause) : error.message;
}
