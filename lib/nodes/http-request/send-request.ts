import { text } from 'node:stream/consumers';
import { MAX_RESPONSE_BYTES, megabytes } from '@/lib/engine/limits';
import { StepFailure } from '@/lib/engine/step-failure';
import { explainFailure, type Outbound, upTo } from '@/lib/outbound/outbound';
import { plural } from '@/lib/text';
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
  outbound: Outbound;
}

export async function sendRequest(
  { url, ...request }: OutgoingRequest,
  options: SendOptions,
): Promise<Answer> {
  const { timeoutSeconds, itemIndex, signal, outbound } = options;
  signal.throwIfAborted();
  const tooLarge = () =>
    new StepFailure(`The answer is larger than ${megabytes(MAX_RESPONSE_BYTES)}. Ask for less at a time.`, {
      itemIndex,
    });
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timer = setTimeout(abort, timeoutSeconds * 1000);
  signal.addEventListener('abort', abort);
  try {
    const response = await outbound(url, { ...request, signal: stop.signal });
    return {
      ok: response.ok,
      status: `${response.status} ${response.statusText}`.trim(),
      contentType: response.headers.get('content-type') ?? '',
      body: await text(upTo(MAX_RESPONSE_BYTES, response.body ?? [], tooLarge)),
    };
  } catch (error) {
    if (error instanceof StepFailure || signal.aborted) throw error;
    if (stop.signal.aborted) {
      throw new StepFailure(
        `${url.host} did not answer within ${plural(timeoutSeconds, 'second')}. Raise the timeout if it is slow.`,
        { param: { path: 'timeoutSeconds', label: 'Timeout' }, itemIndex },
      );
    }
    throw new StepFailure(explainFailure(url, error), { itemIndex });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}
