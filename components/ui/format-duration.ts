const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** "84 ms", "2.4 s", "3m 5s", "2h 10m", "1d 4h" */
export function formatDuration(ms: number): string {
  const whole = (amount: number, unit: number) => Math.floor(amount / unit);
  if (ms < SECOND) return `${Math.max(0, whole(ms, 1))} ms`;
  if (ms < MINUTE) return `${whole(ms, 100) / 10} s`;
  if (ms < HOUR) return `${whole(ms, MINUTE)}m ${whole(ms % MINUTE, SECOND)}s`;
  if (ms < DAY) return `${whole(ms, HOUR)}h ${whole(ms % HOUR, MINUTE)}m`;
  return `${whole(ms, DAY)}d ${whole(ms % DAY, HOUR)}h`;
}
