// Parsing or storing megabytes holds the main thread, or the embedded database, for longer than a whole request takes.
// A request needs each of them many times. So heavy work goes one piece at a time, and lets requests through in between.
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { MEGABYTE } from '@/lib/base/limits';
import { currentRequestId } from './request-id';

export const HEAVY_BYTES = MEGABYTE;

/** A request that takes longer is waiting for something else. */
const PATIENCE_MS = 150;
/** With no request for this long, there is nobody to make way for. */
const QUIET_MS = 1_000;
/** A piece may be waiting for a lock, or for another piece. */
const LONGEST_TURN_MS = 2_000;

export class RightOfWay {
  /** Those that have neither done heavy work nor used up their patience. */
  readonly #requests = new Map<string, Promise<unknown>>();
  #lastServedAt = Number.NEGATIVE_INFINITY;
  #lastTurn: Promise<unknown> = Promise.resolve();

  note(requestId: string, served: Promise<unknown>): void {
    this.#requests.set(requestId, served);
    void served.then(() => {
      if (this.#requests.delete(requestId)) this.#lastServedAt = performance.now();
    });
  }

  /** Does `work` at once unless it is heavy and there are requests about. Never call it inside a transaction. */
  async inTurn<T>(isHeavy: () => boolean, work: () => Promise<T>): Promise<T> {
    const own = currentRequestId() ?? '';
    if (!this.#hasCompany(own) || !isHeavy()) return work();
    this.#requests.delete(own);
    const begun = this.#lastTurn.then(() => this.#letRequestsThrough());
    const done = begun.then(work);
    this.#lastTurn = begun.then(() => atMost(LONGEST_TURN_MS, done));
    return done;
  }

  /** For work that follows at once, with no wait in it. */
  giveWay(isHeavy: () => boolean): Promise<void> {
    return this.inTurn(isHeavy, async () => {});
  }

  #hasCompany(own: string): boolean {
    const others = this.#requests.size - Number(this.#requests.has(own));
    return others > 0 || performance.now() - this.#lastServedAt < QUIET_MS;
  }

  async #letRequestsThrough(): Promise<void> {
    // The first lets the last piece finish, and the second reads the requests that came meanwhile.
    await setImmediate();
    await setImmediate();
    const waiting = [...this.#requests];
    await atMost(PATIENCE_MS, Promise.all(waiting.map(([, served]) => served)));
    for (const [id] of waiting) this.#requests.delete(id);
  }
}

async function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  const over = new AbortController();
  await Promise.race([work, sleep(ms, undefined, { signal: over.signal })]).catch(() => {});
  over.abort();
}

/** A process has one main thread. */
export const rightOfWay = new RightOfWay();
