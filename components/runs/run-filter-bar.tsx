import { DateTime } from 'luxon';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FilterSelect, StatusFilter } from '@/components/ui/filters';
import { Input } from '@/components/ui/input';
import { SearchInput } from '@/components/ui/search-input';
import { Select } from '@/components/ui/select';
import { Busy } from '@/components/ui/skeleton';
import { useUrlFilters } from '@/components/ui/use-url-filters';
import { EnvironmentChoices } from '@/graphql/operations/inspector';
import { useGraphql } from '@/graphql/use-query';
import { RUN_STATUSES } from '@/lib/base/terms/statuses';
import { NO_FILTERS, PERIODS, type RunFilters } from './run-filters';
import { WorkflowFilter } from './workflow-filter';

const KINDS = [
  { value: 'live', label: 'Live only' },
  { value: 'test', label: 'Tests only' },
];

export function RunFilterBar({
  filters,
  isFiltered,
}: {
  filters: RunFilters;
  isFiltered: boolean;
}): ReactNode {
  const { params, setFilters } = useUrlFilters();
  const preset = PERIODS.find(({ value }) => value === params.get('period'))?.value;
  const isCustom = !preset && Boolean(filters.since || filters.until || params.get('period') === 'custom');
  return (
    <search aria-label="Run filters" className="flex flex-wrap items-center gap-2 @max-lg:*:grow">
      <WorkflowFilter value={filters.workflowId} onChange={(workflow) => setFilters({ workflow })} />
      <StatusFilter statuses={RUN_STATUSES} value={filters.status} />
      <EnvironmentFilter value={filters.environment} />
      <FilterSelect
        filter="kind"
        any="Live and test"
        aria-label="Live or test"
        className="w-32"
        options={KINDS}
      />
      <Select
        agent="safe"
        aria-label="Started"
        className="w-34"
        options={[{ value: '', label: 'Any time' }, ...PERIODS, { value: 'custom', label: 'Between…' }]}
        value={isCustom ? 'custom' : (preset ?? '')}
        onValue={(period) => setFilters({ period, from: '', to: '' })}
      />
      <div className="flex min-w-72 flex-1 gap-2 *:max-w-none">
        <SearchInput
          label="Find a value"
          value={params.get('contains') ?? ''}
          onSearch={(contains) => setFilters({ contains })}
        />
        <SearchInput
          label="Search errors"
          value={params.get('error') ?? ''}
          onSearch={(error) => setFilters({ error })}
        />
      </div>
      {isFiltered && (
        <Button
          variant="ghost"
          agent="safe"
          aria-label="Reset filters"
          className="grow-0!"
          onAction={() => setFilters(NO_FILTERS)}
        >
          Reset
        </Button>
      )}
      {isCustom && (
        <div className="flex basis-full flex-wrap gap-x-4 gap-y-2">
          <Moment
            label="From"
            value={filters.since}
            onChange={(time) => setFilters({ period: 'custom', from: time.toUTC().toISO() ?? '' })}
          />
          <Moment
            label="To"
            value={filters.until}
            onChange={(time) =>
              setFilters({ period: 'custom', to: time.endOf('minute').toUTC().toISO() ?? '' })
            }
          />
        </div>
      )}
    </search>
  );
}

/** Absent while there is nothing to choose between. */
function EnvironmentFilter({ value }: { value?: string }): ReactNode {
  const { data, isPending } = useGraphql(EnvironmentChoices, {});
  // Runs outlive an environment, so a link may name one that is gone.
  const names = new Set([...(data?.environments.map(({ name }) => name) ?? []), ...(value ? [value] : [])]);
  if (names.size < 2 && !value) return isPending && <Busy />;
  return (
    <FilterSelect
      filter="environment"
      any="Any environment"
      aria-label="Environment"
      className="w-38"
      options={[...names].map((name) => ({ value: name, label: name }))}
      value={value ?? ''}
    />
  );
}

interface MomentProps {
  label: string;
  value: string | undefined;
  /** The time is invalid when the field is empty. */
  onChange(time: DateTime): void;
}

/** Uncontrolled, since the URL follows a keystroke late and would wipe a half-typed date. */
function Moment({ label, value, onChange }: MomentProps): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Input is the control
    <label className="flex items-center gap-2 text-muted @max-lg:w-full @max-lg:justify-between">
      {label}
      <Input
        type="datetime-local"
        agent="safe"
        max="9999-12-31T23:59"
        className="w-56!"
        defaultValue={value && DateTime.fromISO(value).toFormat("yyyy-MM-dd'T'HH:mm")}
        onValue={(value) => onChange(DateTime.fromISO(value))}
      />
    </label>
  );
}
