import pg from 'pg';
import type { Logger } from '@/lib/platform/log';
import { withRequestId } from '@/lib/platform/request-id';

const POLL_MS = 1_000;

interface Reading<State> {
  read(): Promise<State>;
  isSettled(state: State): boolean;
  /** In milliseconds since 1970. */
  deadline: number;
}

/** Hears, from whichever process, the ids of runs on one channel. A signal can be lost, so waiters also poll. */
export class RunSignals {
  readonly #databaseUrl: string;
  readonly #channel: string;
  readonly #log: Logger;
  readonly #watchers = new Map<string, Set<() => void>>();
  #client: pg.Client | undefined;
  #isClosed = false;

  constructor(databaseUrl: string, channel: string, log: Logger) {
    this.#channel = channel;
    this.#databaseUrl = databaseUrl;
    this.#log = log;
  }

  /** Returns the function that stops the watching. */
  watch(runId: string, onSignal: () => void): () => void {
    if (!this.#isClosed) this.#client ??= withRequestId(undefined, () => this.#listen());
    const watchers = this.#watchers.get(runId) ?? new Set();
    this.#watchers.set(runId, watchers.add(onSignal));
    return () => {
      watchers.delete(onSignal);
      if (watchers.size === 0) this.#watchers.delete(runId);
    };
  }

  /** Reads at each signal, and gives the last state: one that is settled, or as it was at the deadline or at `close`. */
  async readUntil<State>(runId: string, { read, isSettled, deadline }: Reading<State>): Promise<State> {
    let wake = () => {};
    const stopWatching = this.watch(runId, () => wake());
    try {
      for (;;) {
        // Made before the read, so that a signal that comes during it is not lost.
        const woken = new Promise<void>((resolve) => {
          wake = resolve;
        });
        const state = await read();
        if (isSettled(state) || Date.now() >= deadline || this.#isClosed) return state;
        const timer = setTimeout(wake, Math.min(POLL_MS, deadline - Date.now()));
        await woken;
        clearTimeout(timer);
      }
    } finally {
      stopWatching();
    }
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    for (const runId of this.#watchers.keys()) this.#signal(runId);
    await this.#client?.end();
  }

  /** A connection of its own, since one from the pool would never be given back. */
  #listen(): pg.Client {
    const client = new pg.Client(this.#databaseUrl);
    const drop = (error: unknown) => {
      if (this.#client !== client || this.#isClosed) return;
      this.#log.warn(
        { err: error, channel: this.#channel },
        'Runs are polled for until the database can be heard again',
      );
      this.#client = undefined;
      void client.end();
    };
    client.on('error', drop);
    client.on('notification', ({ payload = '' }) => this.#signal(payload));
    client
      .connect()
      .then(() => client.query(`listen ${this.#channel}`))
      // What was said before now went unheard.
      .then(() => {
        for (const runId of this.#watchers.keys()) this.#signal(runId);
      }, drop);
    return client;
  }

  #signal(runId: string): void {
    for (const onSignal of this.#watchers.get(runId) ?? []) onSignal();
  }
}
