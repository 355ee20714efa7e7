import { MAX_WEBHOOK_BODY_BYTES, MEGABYTE } from '@/lib/base/limits';
import type { Chunks } from '@/lib/node-kit/abilities/files';
import { Refusal } from '@/lib/node-kit/server/trigger';
import { heapLimit } from '@/lib/platform/memory';
import { RETRY_AFTER } from '@/lib/platform/outage';
import { HEAVY_BYTES, rightOfWay } from '@/lib/platform/right-of-way';
import { type Claim, Room } from '@/lib/platform/room';

const PATIENCE_MS = 30_000;
/** One body of the largest size, and smaller ones beside it. More at once would only keep other requests waiting. */
const PARSED_BYTES = 16 * MEGABYTE;
const NEGLIGIBLE_BYTES = 64 * 1024;
/** By Content-Encoding. Any other may unpack a few bytes to the limit. */
const MOST_COMPRESSION = new Map([
  [undefined, 1],
  ['identity', 1],
  ['gzip', 1_032],
  ['deflate', 1_032],
]);

const busy = () =>
  new Refusal(503, 'Flowgrid is busy with other large requests. Try again in a moment.', RETRY_AFTER);

/** Passes a body on, and ends it only when there is room to parse it. Throws a `Refusal` when there is none. */
export type Admit = (body: Chunks, contentEncoding?: string) => Chunks;

/**
 * Admits request bodies by their size. Bytes count as they arrive, whatever length was announced,
 * so a slow sender holds no more than it has sent.
 */
export class Intake {
  readonly #arriving: Room;
  readonly #parsed = new Room(PARSED_BYTES);

  constructor(arrivingBytes = heapLimit() / 4) {
    this.#arriving = new Room(arrivingBytes);
  }

  /** What `work` admits holds its room until `work` has ended. */
  async during<T>(owner: string, work: (admit: Admit) => Promise<T>): Promise<T> {
    const claims: Claim[] = [];
    try {
      return await work((body, encoding) => this.#admit(body, encoding, owner, claims));
    } finally {
      for (const claim of claims) claim.release();
    }
  }

  /** For a handler of the API, which reads the body only once it knows who asks. */
  guard(handle: (request: Request) => Promise<Response>): typeof handle {
    return (request) => {
      const { body, headers } = request;
      if (!body || Number(headers.get('content-length') ?? Number.NaN) <= NEGLIGIBLE_BYTES)
        return handle(request);
      return this.during('API', async (admit) => {
        let refusal: Refusal | undefined;
        const chunks = admit(body as unknown as Chunks)[Symbol.asyncIterator]();
        const admitted = new ReadableStream({
          async pull(stream) {
            const { done, value } = await chunks.next().catch((error) => {
              if (error instanceof Refusal) refusal = error;
              throw error;
            });
            if (done) stream.close();
            else stream.enqueue(value);
          },
        });
        const { url, method, signal } = request;
        const init = { method, headers, signal, body: admitted, duplex: 'half' };
        const response = await handle(new Request(url, init));
        return refusal ? answerOf(refusal) : response;
      });
    };
  }

  async *#admit(body: Chunks, encoding: string | undefined, owner: string, claims: Claim[]): Chunks {
    const arrived = this.#arriving.takeNothing();
    claims.push(arrived);
    let bytes = 0;
    for await (const chunk of body) {
      bytes += chunk.length;
      if (!arrived.growTo(Math.min(bytes, MAX_WEBHOOK_BODY_BYTES))) throw busy();
      yield chunk;
    }
    // A larger one has gone to the file store as it came.
    if (bytes > MAX_WEBHOOK_BODY_BYTES) return;
    const size = bytes * (MOST_COMPRESSION.get(encoding?.toLowerCase()) ?? MAX_WEBHOOK_BODY_BYTES);
    claims.push(
      this.#parsed.tryTake(size) ??
        (await this.#parsed.take(size, owner, AbortSignal.timeout(PATIENCE_MS)).catch(() => {
          throw busy();
        })),
    );
    await rightOfWay.giveWay(() => bytes > HEAVY_BYTES);
  }
}

function answerOf({ status, headers, message }: Refusal): Response {
  const error = { message, extensions: { code: 'FAILED', retryable: true } };
  return Response.json({ errors: [error] }, { status, headers });
}
