import { DateTime } from 'luxon';
import { type ReactNode, useEffect, useState } from 'react';

/** The current time, renewed every `intervalMs`, or held still when that is null. */
export function useNow(intervalMs: number | null): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (intervalMs === null) return;
    const timer = setInterval(() => setNow(Date.now()), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return now;
}

export function Time({ value, className }: { value: string; className?: string }): ReactNode {
  const now = useNow(30_000);
  const time = DateTime.fromISO(value);
  const isRecent = Math.abs(now - time.toMillis()) < 60_000;
  return (
    <time
      dateTime={value}
      title={time.toLocaleString(DateTime.DATETIME_FULL_WITH_SECONDS)}
      className={className}
    >
      {isRecent
        ? 'just now'
        : time.toRelative({ locale: 'en', rounding: time.toMillis() > now ? 'round' : 'trunc' })}
    </time>
  );
}
