import { DateTime, type DurationLike } from 'luxon';
import { pathTo } from '@/lib/base/terms/pages';
import { RUN_STATUSES, type RunStatus } from '@/lib/base/terms/statuses';

/** The names in the URL, which people bookmark. */
export const NO_FILTERS = {
  workflow: '',
  status: '',
  error: '',
  contains: '',
  environment: '',
  kind: '',
  period: '',
  from: '',
  to: '',
};

export const PERIODS: { value: string; label: string; length: DurationLike }[] = [
  { value: '1h', label: 'Last hour', length: { hours: 1 } },
  { value: '24h', label: 'Last 24 hours', length: { hours: 24 } },
  { value: '7d', label: 'Last 7 days', length: { days: 7 } },
  { value: '30d', label: 'Last 30 days', length: { days: 30 } },
];

export interface RunFilters {
  workflowId?: string;
  status?: RunStatus;
  error?: string;
  environment?: string;
  isTest?: boolean;
  since?: string;
  until?: string;
}

const DAY_ONLY = /^\d{4}-\d\d-\d\d$/;

/** A value that makes no sense is no filter. A day with no time is the whole of that day, where the reader is. */
export function readRunFilters(params: Pick<URLSearchParams, 'get'>, now: DateTime): RunFilters {
  const read = (name: keyof typeof NO_FILTERS): string => params.get(name)?.trim() ?? '';
  const period = PERIODS.find(({ value }) => value === read('period'));
  const from = period ? now.minus(period.length) : DateTime.fromISO(read('from'), { zone: now.zone });
  const to = DateTime.fromISO(period ? '' : read('to'), { zone: now.zone });
  return {
    workflowId: read('workflow') || undefined,
    status: RUN_STATUSES.find((known) => known === read('status')),
    error: read('error') || undefined,
    environment: read('environment') || undefined,
    isTest: ['live', 'test'].includes(read('kind')) ? read('kind') === 'test' : undefined,
    since: from.toUTC().toISO() ?? undefined,
    until: (DAY_ONLY.test(read('to')) ? to.endOf('day') : to).toUTC().toISO() ?? undefined,
  };
}

export function pathToRuns(filters: Partial<typeof NO_FILTERS>): string {
  return `${pathTo('runs')}?${new URLSearchParams(filters)}`;
}
