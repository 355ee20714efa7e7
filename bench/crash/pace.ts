import { setTimeout as sleep } from 'node:timers/promises';

const CLIENTS = 8;

/** Whether `condition` came true in time. */
export async function until(condition: () => unknown, seconds: number, everyMs = 250): Promise<boolean> {
  const deadline = Date.now() + seconds * 1000;
  while (!(await condition())) {
    if (Date.now() > deadline) return false;
    await sleep(everyMs);
  }
  return true;
}

/** Does `work` so many times, as a few clients that each wait for their answer. */
export async function asClients(times: number, work: () => Promise<unknown>): Promise<void> {
  let left = times;
  const client = async () => {
    while (left-- > 0) await work();
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
}

export function secondsBetween(start: number, end = Date.now()): number {
  return Math.round((end - start) / 10) / 100;
}
