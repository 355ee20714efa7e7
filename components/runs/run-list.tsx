'use client';

import { Activity } from 'lucide-react';
import { DateTime } from 'luxon';
import { type ReactNode, useMemo } from 'react';
import { useCan } from '@/components/shell/viewer-context';
import { LinkButton } from '@/components/ui/app-link';
import { CARD_CLASS } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { NoMatches } from '@/components/ui/filters';
import { Loaded } from '@/components/ui/loaded';
import { Page } from '@/components/ui/page';
import { Pager, pagingAt } from '@/components/ui/pager';
import { Table } from '@/components/ui/table';
import { useUrlFilters } from '@/components/ui/use-url-filters';
import { pathTo } from '@/lib/base/terms/pages';
import { BulkRetry } from './bulk-retry';
import { RUN_COLUMNS } from './run-columns';
import { RunFilterBar } from './run-filter-bar';
import { NO_FILTERS, type RunFilters, readRunFilters } from './run-filters';
import { RunSearch } from './run-search';
import { useRuns } from './use-runs';

const PAGE_SIZE = 25;
const COLUMNS = [
  RUN_COLUMNS.failure,
  RUN_COLUMNS.status,
  RUN_COLUMNS.startedBy,
  RUN_COLUMNS.duration,
  RUN_COLUMNS.started,
];

export function RunList(): ReactNode {
  const { params, setFilters } = useUrlFilters();
  const search = params.toString();
  // A period such as the last hour is fixed for each URL, or every render would make a new query.
  const filters = useMemo(() => readRunFilters(new URLSearchParams(search), DateTime.now()), [search]);
  const contains = params.get('contains')?.trim() ?? '';
  // A bulk retry cannot choose by a value, and would take in runs that are not listed.
  const canRetry = useCan('run:start') && !contains;
  const isFiltered = contains !== '' || Object.values(filters).some((value) => value !== undefined);

  return (
    <Page title="Runs" actions={canRetry && <BulkRetry filters={filters} />}>
      <RunFilterBar filters={filters} isFiltered={isFiltered} />
      <div className={CARD_CLASS}>
        {contains ? (
          <RunSearch contains={contains} filters={filters} onClear={() => setFilters(NO_FILTERS)} />
        ) : (
          <NewestRuns filters={filters} isFiltered={isFiltered} />
        )}
      </div>
    </Page>
  );
}

function NewestRuns({ filters, isFiltered }: { filters: RunFilters; isFiltered: boolean }): ReactNode {
  const { page, setFilters, setPage } = useUrlFilters();
  const paging = pagingAt(page, setPage, PAGE_SIZE);
  const query = useRuns({ ...filters, ...paging.range });
  return (
    <Loaded query={query}>
      {({ runs }) => {
        if (runs.items.length > 0) {
          return (
            <>
              <Table label="Runs" columns={COLUMNS} rows={runs.items} />
              <Pager noun="run" paging={paging} result={runs} />
            </>
          );
        }
        if (isFiltered || page > 1) {
          return <NoMatches title="No runs match" onClear={() => setFilters(NO_FILTERS)} />;
        }
        return (
          <EmptyState
            icon={Activity}
            title="No runs yet"
            description="Each run is recorded here, with the input and output of every step."
            action={<LinkButton href={pathTo('workflows')}>Choose a workflow</LinkButton>}
          />
        );
      }}
    </Loaded>
  );
}
