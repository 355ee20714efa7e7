import { DateTime } from 'luxon';
import type { ReactNode } from 'react';
import { Alert } from '@/components/ui/alert';
import { type MissOutcome, MOST_MISSES_COUNTED } from '@/lib/statuses';
import { plural } from '@/lib/text';

export function MissNotice({
  miss,
}: {
  miss: { count: number; since: string; outcome: MissOutcome };
}): ReactNode {
  const { count, outcome } = miss;
  const when = `${count === 1 ? 'on' : 'from'} ${DateTime.fromISO(miss.since).toLocaleString(DateTime.DATETIME_MED)}`;
  if (outcome === 'REFUSED')
    return (
      <Alert tone="warning">
        {plural(count, 'run')} could not start {when}, because the run allowance was used up.
      </Alert>
    );
  return (
    <Alert tone="info">
      Missed {count === MOST_MISSES_COUNTED && 'at least '}
      {plural(count, 'time')} {when}, while Flowgrid was not running.{' '}
      {outcome === 'CAUGHT_UP' ? 'One run caught up.' : 'Skipped, as set.'}
    </Alert>
  );
}
