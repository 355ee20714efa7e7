import { AppError } from '@/lib/base/errors';
import { type Outbound, RequestRefused } from '@/lib/node-kit/abilities/network';

const BODILESS = [204, 205, 304];

/** For a library that brings its own requests. `subject` is what the refusal of a large answer calls it. */
export function asFetch(send: Outbound, maxBytes: number, subject: string): typeof fetch {
  const tooLarge = () => new AppError('FAILED', `${subject} is larger than ${maxBytes / 2 ** 20} MB.`);
  return async (address, init = {}) => {
    const url = new URL(String(address));
    // Node's own `Headers` are not those of the undici package.
    const request = { ...init, headers: [...new Headers(init.headers)] } as Parameters<Outbound>[1];
    const { body, status, headers } = await send(url, request).catch((error) => {
      throw new AppError('FAILED', explainFailure(url, error), { retryable: true });
    });
    const limited = BODILESS.includes(status) ? void body.resume() : upTo(maxBytes, body, tooLarge);
    return new Response(limited as BodyInit | undefined, { status, headers: [...headers] });
  };
}

/** Passes a body on until it grows too large. It counts bytes after decompression. */
export async function* upTo(
  maxBytes: number,
  chunks: AsyncIterable<Uint8Array> | Uint8Array[],
  tooLarge: () => Error,
): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw tooLarge();
    yield chunk;
  }
}

/** Why a request to `url` threw, for the person who made it. */
export function explainFailure(url: URL, error: unknown): string {
  if (error instanceof RequestRefused || error instanceof AppError) return error.message;
  return `The request to ${url.host} failed (${causeOf(error)}). Check the address, and that the service is up.`;
}

/** The reason may be in an error's cause, or in the first address that was tried. */
function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause ? causeOf(error.cause) : error.message;
}
