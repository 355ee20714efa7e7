import { hasEnded, type RunStatus } from '@/lib/statuses';

export interface Tally {
  total: number;
  succeeded: number;
  failed: number;
  unfinished: number;
}

type Counts = readonly { status: RunStatus; count: number }[];

export function tally(counts: Counts): Tally {
  const sum = (keep: (status: RunStatus) => boolean) =>
    counts.reduce((total, { status, count }) => total + (keep(status) ? count : 0), 0);
  return {
    total: sum(() => true),
    succeeded: sum((status) => status === 'SUCCEEDED'),
    failed: sum((status) => status === 'FAILED'),
    unfinished: sum((status) => !hasEnded(status)),
  };
}

/** Turns counts since each midnight, oldest first, into counts for each day. */
export function tallyByDay(sinceEachDay: readonly Counts[]): Tally[] {
  return sinceEachDay.map((since, day) => {
    const later = (sinceEachDay[day + 1] ?? []).map(({ status, count }) => ({ status, count: -count }));
    return tally([...since, ...later]);
  });
}
