import { setTimeout } from 'node:timers/promises';
import { DrizzleQueryError } from 'drizzle-orm';
import pg from 'pg';
import type { Logger } from '@/lib/server/log';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5_000;

/** SQLSTATE classes in which the statement is at fault: bad data, a constraint, bad SQL, a size limit. */
const PERMANENT = /^(22|23|42|54)/;

/** Drizzle's wrapper quotes the statement's parameters, and a run's data does not belong in the log. */
export function withoutQuery(error: unknown): unknown {
  return error instanceof DrizzleQueryError ? error.cause : error;
}

/** Repeats database work until the database takes it, so that an outage delays a run and does not fail it. */
export async function outlastOutage<T>(work: () => Promise<T>, signal: AbortSignal, log: Logger): Promise<T> {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      return await work();
    } catch (error) {
      const cause = withoutQuery(error);
      if (cause instanceof pg.DatabaseError && PERMANENT.test(cause.code ?? '')) throw cause;
      log.warn({ err: cause }, 'A run could not reach the database, and will try again');
      await setTimeout(pause, undefined, { signal });
    }
  }
}
