import { AppError } from '@/lib/base/errors';

export const CALL_TIME_LIMIT_MS = 30_000;

/** Ends a call that takes too long, or that its caller gave up. Its reason is always an `AppError`. */
export class Deadline {
  readonly #controller = new AbortController();
  #remainingMs = CALL_TIME_LIMIT_MS;
  #runningSince = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(caller: AbortSignal | undefined) {
    const giveUp = () => this.end(caller?.reason instanceof AppError ? caller.reason : undefined);
    this.#run();
    if (caller?.aborted) giveUp();
    caller?.addEventListener('abort', giveUp, { signal: this.signal });
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** The person's time to think is not the call's. */
  async excluding<T>(wait: Promise<T>): Promise<T> {
    clearTimeout(this.#timer);
    this.#remainingMs -= performance.now() - this.#runningSince;
    try {
      return await wait;
    } finally {
      if (!this.signal.aborted) this.#run();
    }
  }

  /** Settles as `work` does, or rejects at the deadline even when `work` ignores the signal. */
  race<T>(work: Promise<T>): Promise<T> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      work.then(resolve, reject);
      if (signal.aborted) reject(signal.reason);
      signal.addEventListener('abort', () => reject(signal.reason));
    });
  }

  end(reason = new AppError('CANCELLED', 'The call was aborted.')): void {
    clearTimeout(this.#timer);
    this.#controller.abort(reason);
  }

  #run(): void {
    this.#runningSince = performance.now();
    const message = `Stopped waiting after ${CALL_TIME_LIMIT_MS / 1000} s. It may still take effect: look before you repeat it.`;
    this.#timer = setTimeout(
      () => this.end(new AppError('FAILED', message, { retryable: true })),
      this.#remainingMs,
    );
  }
}
