import type { DateTime } from 'luxon';
import type { ReactNode } from 'react';
import { IDLE_MS, refreshInterval } from '@/components/runs/polling';
import { Card } from '@/components/ui/card';
import { Loaded } from '@/components/ui/loaded';
import { WeekOfRuns } from '@/graphql/operations/run-pages';
import { useGraphql } from '@/graphql/use-query';
import { plural } from '@/lib/text';
import { type Tally, tally, tallyByDay } from './week';

export function WeekCard({ start }: { start: DateTime<true> }): ReactNode {
  const midnight = (days: number) => start.plus({ days }).toISO();
  const query = useGraphql(
    WeekOfRuns,
    {
      day1: midnight(0),
      day2: midnight(1),
      day3: midnight(2),
      day4: midnight(3),
      day5: midnight(4),
      day6: midnight(5),
      day7: midnight(6),
    },
    // Counting a week is dear, so it follows live runs at a slower pace than a list does.
    { refetchInterval: ({ state }) => Math.min(IDLE_MS, 3 * refreshInterval(state.data?.day1)) },
  );
  return (
    <Card title="Last 7 days">
      <Loaded query={query}>
        {({ day1, day2, day3, day4, day5, day6, day7 }) => (
          <div className="grid @2xl:grid-cols-[22rem_minmax(0,1fr)] grid-cols-1">
            <Totals week={tally(day1)} />
            <DailyBars start={start} days={tallyByDay([day1, day2, day3, day4, day5, day6, day7])} />
          </div>
        )}
      </Loaded>
    </Card>
  );
}

function Totals({ week }: { week: Tally }): ReactNode {
  const totals = [
    { label: 'Runs', count: week.total },
    { label: 'In progress', count: week.unfinished, dot: 'bg-info' },
    { label: 'Succeeded', count: week.succeeded, dot: 'bg-success' },
    { label: 'Failed', count: week.failed, dot: 'bg-danger' },
  ];
  return (
    <dl className="grid grid-cols-2 gap-px @2xl:border-r @max-2xl:border-b bg-line">
      {totals.map(({ label, count, dot }) => (
        <div key={label} className="bg-surface px-4 py-3.5">
          <dt className="flex items-center gap-1.5 text-muted text-xs">
            {dot && <span className={`size-2 rounded-xs ${dot}`} />}
            {label}
          </dt>
          <dd className="mt-1 font-semibold text-2xl tabular-nums tracking-tight">
            {count.toLocaleString('en')}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function DailyBars({ start, days }: { start: DateTime; days: Tally[] }): ReactNode {
  const most = Math.max(1, ...days.map(({ total }) => total));
  return (
    <div className="flex min-h-36 gap-2 px-5 pt-7 pb-3">
      {days.map(({ total, succeeded, failed, unfinished }, index) => {
        const weekday =
          index === days.length - 1 ? 'Today' : start.plus({ days: index }).toFormat('ccc', { locale: 'en' });
        const summary = `${weekday}: ${plural(total, 'run')}, ${succeeded} succeeded, ${failed} failed`;
        return (
          <div
            key={weekday}
            role="img"
            aria-label={summary}
            title={summary}
            className="flex flex-1 flex-col items-center gap-1.5 text-faint text-xs"
          >
            <div className="relative w-full max-w-10 flex-1">
              <div
                className="absolute bottom-0 flex min-h-0.5 w-full flex-col-reverse rounded-xs bg-line-strong"
                style={{ height: `${(total / most) * 100}%` }}
              >
                {total > 0 && (
                  <span className="absolute inset-x-0 bottom-full pb-0.5 text-center tabular-nums">
                    {total.toLocaleString('en', { notation: 'compact' })}
                  </span>
                )}
                <div className="bg-success" style={{ flexGrow: succeeded }} />
                <div className="bg-danger" style={{ flexGrow: failed }} />
                <div className="bg-info" style={{ flexGrow: unfinished }} />
                <div style={{ flexGrow: total - succeeded - failed - unfinished }} />
              </div>
            </div>
            {weekday}
          </div>
        );
      })}
    </div>
  );
}
