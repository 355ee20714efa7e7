import { setTimeout as sleep } from 'node:timers/promises';
import { fireFailureTriggers } from './failures';
import type { TriggerServices } from './fire-trigger';
import { fireDueSchedules } from './schedules';

const TICK_MS = 1_000;

/** Starts the runs of schedules and failure triggers until it is closed. `origin` is for links to runs. */
export function startTriggerClock(services: TriggerServices, origin: string): { close(): Promise<void> } {
  const stopping = new AbortController();
  const { signal } = stopping;

  async function tick(): Promise<number> {
    try {
      return (await fireDueSchedules(services)) + (await fireFailureTriggers(services, origin));
    } catch (error) {
      services.log.warn({ err: error }, 'Triggers could not be read, and will be tried again');
      return 0;
    }
  }

  async function keepTicking(): Promise<void> {
    while (!signal.aborted) {
      if ((await tick()) > 0) continue;
      // Cron times fall on whole seconds, so the clock wakes just after one.
      await sleep(TICK_MS - (Date.now() % TICK_MS) + 5, undefined, { signal }).catch(() => {});
    }
  }

  const stopped = keepTicking();
  return {
    close() {
      stopping.abort();
      return stopped;
    },
  };
}
