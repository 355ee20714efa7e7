import { type Logger, pino } from 'pino';
import type { LogLevel } from './config';

export type { Logger };

/** One JSON object per line on standard output. */
export function createLogger(level: LogLevel): Logger {
  return pino({
    level,
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
  });
}
