import { setTimeout as sleep } from 'node:timers/promises';

export type Stop = () => Promise<void>;

/** Does `work` now, and again `pauseMs` after each time. Stopping waits for the round under way. */
export function repeat(
  pauseMs: number,
  work: (stopping: AbortSignal) => Promise<unknown>,
  onError: (error: unknown) => void,
): Stop {
  const stopping = new AbortController();
  const { signal } = stopping;
  const stopped = (async () => {
    while (!signal.aborted) {
      await work(signal).catch(onError);
      await sleep(pauseMs, undefined, { signal }).catch(() => {});
    }
  })();
  return () => {
    stopping.abort();
    return stopped;
  };
}
