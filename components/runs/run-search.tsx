import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { AppLink } from '@/components/ui/app-link';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { Excerpt } from '@/components/ui/excerpt';
import { NoMatches } from '@/components/ui/filters';
import { Busy, SkeletonRows } from '@/components/ui/skeleton';
import { type Column, Table } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { query } from '@/graphql/client';
import { SearchRuns } from '@/graphql/operations/search';
import type { ResultOf } from '@/graphql/tada';
import { queryKeyOf } from '@/graphql/use-query';
import type { AppError } from '@/lib/base/errors';
import { pathTo } from '@/lib/base/terms/pages';
import { plural } from '@/lib/base/text';
import { RUN_COLUMNS, type Run } from './run-columns';
import type { RunFilters } from './run-filters';

const MATCHES_PER_REQUEST = 25;
const TOO_LARGE_NAMED = 5;

type Found = ResultOf<typeof SearchRuns>['searchRuns'];
type Row = Run & { match: Found['matches'][number] };

interface RunSearchProps {
  contains: string;
  filters: RunFilters;
  onClear(): void;
}

/** The runs that have a value in their data. Each request reads further back, and none is sent again unasked. */
export function RunSearch({ contains, filters, onClear }: RunSearchProps): ReactNode {
  const variables = { ...filters, contains, limit: MATCHES_PER_REQUEST };
  const search = useInfiniteQuery<Found, AppError, Found[], readonly unknown[], number>({
    queryKey: queryKeyOf(SearchRuns, variables),
    queryFn: async ({ pageParam: offset, signal }) =>
      (await query(SearchRuns, { ...variables, offset }, signal)).searchRuns,
    initialPageParam: 0,
    getNextPageParam: ({ nextOffset }) => nextOffset,
    select: ({ pages }) => pages,
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  const { data: pages, error, hasNextPage, isFetching } = search;
  if (!pages) return error ? <ErrorState error={error} onRetry={search.refetch} /> : <SkeletonRows />;

  // Runs that start between two requests make the second overlap the first.
  const rows = new Map(
    pages.flatMap(({ matches }) => matches.map((match) => [match.run.id, { ...match.run, match }])),
  );
  const searched = pages.reduce((sum, page) => sum + page.searched, 0);
  const backTo = pages.findLast((page) => page.backTo)?.backTo;
  const tooLarge = [...new Set(pages.flatMap((page) => page.tooLarge))];
  return (
    <>
      {rows.size > 0 ? (
        <Table label="Runs" columns={columnsFor(contains)} rows={[...rows.values()]} />
      ) : (
        <NoMatches
          title={hasNextPage ? 'No recent run has this value' : 'No run has this value'}
          onClear={onClear}
        />
      )}
      <div className="flex min-h-10 flex-wrap items-center gap-x-3 gap-y-1 border-t py-1.5 pr-2 pl-4 text-faint text-xs">
        <p role="status" className="mr-auto tabular-nums">
          {rows.size} found in {hasNextPage ? 'the newest ' : searched > 1 && 'all '}
          {plural(searched, 'run')}
          {hasNextPage && backTo && (
            <>
              , back to <Time value={backTo} />
            </>
          )}
        </p>
        {error && !isFetching && (
          <p role="alert" className="text-danger">
            {error.message}
          </p>
        )}
        {hasNextPage && (
          <Button
            agent="safe"
            size="sm"
            onAction={async () => void (await search.fetchNextPage({ cancelRefetch: false }))}
          >
            Search older runs
          </Button>
        )}
        {tooLarge.length > 0 && <TooLarge ids={tooLarge} />}
        {isFetching && <Busy />}
      </div>
    </>
  );
}

function TooLarge({ ids }: { ids: string[] }): ReactNode {
  return (
    <p className="flex basis-full flex-wrap gap-x-2">
      Too large to search whole:
      {ids.slice(0, TOO_LARGE_NAMED).map((id) => (
        <AppLink
          key={id}
          href={pathTo('run', id)}
          aria-label={`Run ${id}`}
          className="rounded-sm font-mono underline"
        >
          {id}
        </AppLink>
      ))}
      {ids.length > TOO_LARGE_NAMED && `and ${ids.length - TOO_LARGE_NAMED} more`}
    </p>
  );
}

function columnsFor(contains: string): Column<Row>[] {
  const found = (run: Row) => {
    const { step, nodeName, field, excerpt } = run.match;
    return (
      <>
        {RUN_COLUMNS.workflow.cell(run)}
        {/* Positioned, to lie above the link that covers the row. */}
        <AppLink
          href={`${pathTo('run', run.id)}${step === null ? '' : `?step=${step}`}`}
          className="relative block w-fit max-w-full truncate rounded-sm text-muted text-xs leading-6 -outline-offset-2 hover:text-ink"
        >
          {nodeName ?? 'Input'} <span className="mx-1 text-faint">{field}</span>{' '}
          <Excerpt text={excerpt} wanted={contains} />
        </AppLink>
      </>
    );
  };
  const { status, startedBy, duration, started } = RUN_COLUMNS;
  return [{ header: 'Workflow and value', cell: found }, status, startedBy, duration, started];
}
