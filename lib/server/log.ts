import { type Logger, pino } from 'pino';
import type { LogLevel } from './config';

export type { Logger };

/** One JSON object per line on standard output. */
export function createLogger(level: LogLevel): Logger {
  return pino({
    level,
    base: null,
    // pg hangs the whole connection, with its settings, on some of its errors.
    redact: { paths: ['err.client'], remove: true },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
  });
}
