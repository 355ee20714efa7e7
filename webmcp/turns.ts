/** A queue that runs one piece of work at a time, in the order of arrival. */
export class Turns {
  #waiting: { start(): void; refuse(reason: unknown): void }[] = [];
  #isBusy = false;

  /** Work whose signal aborts while it waits never starts. */
  async take<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    if (this.#isBusy) await new Promise<void>((start, refuse) => this.#waiting.push({ start, refuse }));
    this.#isBusy = true;
    try {
      signal.throwIfAborted();
      return await work();
    } finally {
      const next = this.#waiting.shift();
      this.#isBusy = next !== undefined;
      next?.start();
    }
  }

  refuseWaiting(reason: unknown): void {
    for (const { refuse } of this.#waiting.splice(0)) refuse(reason);
  }
}
