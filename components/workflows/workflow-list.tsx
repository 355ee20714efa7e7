'use client';

import { keepPreviousData } from '@tanstack/react-query';
import { Ellipsis, LayoutTemplate, Plus } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { ImportButton } from '@/components/import/import-button';
import { ProjectFilter, useListedProjectId } from '@/components/projects/project-filter';
import { IDLE_MS, refreshInterval } from '@/components/runs/polling';
import { useCan } from '@/components/shell/viewer-context';
import { LinkButton } from '@/components/ui/app-link';
import { Button } from '@/components/ui/button';
import { CARD_CLASS } from '@/components/ui/card';
import { NoMatches, StatusFilter } from '@/components/ui/filters';
import { Loaded } from '@/components/ui/loaded';
import { Menu } from '@/components/ui/menu';
import { Page } from '@/components/ui/page';
import { Pager, pagingAt } from '@/components/ui/pager';
import { SearchInput } from '@/components/ui/search-input';
import { type Column, Table } from '@/components/ui/table';
import { useUrlFilters } from '@/components/ui/use-url-filters';
import { WorkflowListPage } from '@/graphql/operations/workflow-pages';
import { useGraphql } from '@/graphql/use-query';
import { pathTo } from '@/lib/base/terms/pages';
import { WORKFLOW_STATUSES } from '@/lib/base/terms/statuses';
import { LifecycleItems } from './lifecycle-items';
import { NoWorkflows } from './no-workflows';
import type { WorkflowHead } from './workflow';
import { WORKFLOW_COLUMNS } from './workflow-columns';
import { type ListedWorkflow, UsedInside, WorkflowMatches } from './workflow-matches';

const PAGE_SIZE = 25;
const ACTIONS_COLUMN = {
  header: 'Actions',
  className: 'w-11 py-0! pr-2 pl-1 text-clip [&:is(th)>*]:sr-only',
  cell: (workflow: WorkflowHead) => <RowMenu workflow={workflow} />,
};

/** Matches need the room that the last columns take. */
function columnsFor(uses: string): Column<ListedWorkflow>[] {
  if (!uses) return Object.values(WORKFLOW_COLUMNS);
  const { name, status, version } = WORKFLOW_COLUMNS;
  const cell = (workflow: ListedWorkflow) => (
    <>
      {name.cell(workflow)}
      <WorkflowMatches workflow={workflow} wanted={uses} />
    </>
  );
  return [{ header: 'Name and matches', cell }, status, version];
}

export function WorkflowList(): ReactNode {
  const canEdit = useCan('workflow:edit');
  const { params, page, setFilters, setPage } = useUrlFilters();
  const paging = pagingAt(page, setPage, PAGE_SIZE);
  const search = params.get('q') ?? '';
  const uses = params.get('uses') ?? '';
  const status = WORKFLOW_STATUSES.find((known) => known === params.get('status'));
  const projectId = useListedProjectId();
  const searchFor = useCallback((q: string) => setFilters({ q }), [setFilters]);
  const searchInside = useCallback((uses: string) => setFilters({ uses }), [setFilters]);
  const query = useGraphql(
    WorkflowListPage,
    { query: search, uses, status, projectId, ...paging.range },
    {
      placeholderData: keepPreviousData,
      refetchInterval: ({ state }) =>
        uses ? IDLE_MS : refreshInterval(state.data?.workflows.items.map(({ lastRun }) => lastRun)),
    },
  );
  const actions = canEdit && (
    <>
      <ImportButton />
      <LinkButton href={pathTo('templates')}>
        <LayoutTemplate aria-hidden /> Templates
      </LinkButton>
      <LinkButton href={pathTo('new-workflow')} variant="primary">
        <Plus aria-hidden /> Create workflow
      </LinkButton>
    </>
  );

  return (
    <Page title="Workflows" actions={actions}>
      <div className="flex gap-2 @max-2xl:flex-wrap @max-2xl:*:min-w-40 @max-2xl:*:grow">
        <SearchInput label="Search workflows" value={search} onSearch={searchFor} />
        <SearchInput label="Search inside nodes" value={uses} onSearch={searchInside} />
        <ProjectFilter />
        <StatusFilter statuses={WORKFLOW_STATUSES} value={status} />
      </div>
      <div className={CARD_CLASS}>
        <Loaded query={query}>
          {({ workflows }) => {
            if (workflows.items.length > 0) {
              return (
                <>
                  <Table
                    label="Workflows"
                    columns={[...columnsFor(uses), ...(canEdit ? [ACTIONS_COLUMN] : [])]}
                    rows={workflows.items}
                  />
                  <Pager noun="workflow" paging={paging} result={workflows} />
                </>
              );
            }
            if (!search && !uses && !status && page === 1) return <NoWorkflows />;
            return (
              <>
                <NoMatches
                  title="No workflows match"
                  onClear={() => setFilters({ q: '', uses: '', status: '' })}
                />
                {search.trim() && !uses && workflows.total === 0 && (
                  <UsedInside
                    filters={{ uses: search, status, projectId }}
                    onShow={() => setFilters({ q: '', uses: search })}
                  />
                )}
              </>
            );
          }}
        </Loaded>
      </div>
    </Page>
  );
}

function RowMenu({ workflow }: { workflow: WorkflowHead }): ReactNode {
  const trigger = (
    // Positioned, to lie above the link that covers the row.
    <Button variant="ghost" size="sm" square className="relative" aria-label={`Actions for ${workflow.name}`}>
      <Ellipsis />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <LifecycleItems workflow={workflow} />
    </Menu>
  );
}
