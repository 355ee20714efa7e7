'use client';

import { Activity } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCan } from '@/components/shell/viewer-context';
import { LinkButton } from '@/components/ui/app-link';
import { CARD_CLASS } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { Loaded } from '@/components/ui/loaded';
import { NoMatches } from '@/components/ui/no-matches';
import { Page } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Select, type SelectOption } from '@/components/ui/select';
import { StatusFilter } from '@/components/ui/status-filter';
import { Table } from '@/components/ui/table';
import { useUrlFilters } from '@/components/ui/use-url-filters';
import { WorkflowNames } from '@/graphql/operations/workflow-pages';
import { useGraphql } from '@/graphql/use-query';
import { pathTo } from '@/lib/pages';
import { RUN_STATUSES } from '@/lib/statuses';
import { BulkRetry } from './bulk-retry';
import { RUN_COLUMNS } from './run-columns';
import { useRuns } from './use-runs';

const PAGE_SIZE = 25;
const COLUMNS = [
  RUN_COLUMNS.workflow,
  RUN_COLUMNS.status,
  RUN_COLUMNS.startedBy,
  RUN_COLUMNS.duration,
  RUN_COLUMNS.started,
];

export function RunList(): ReactNode {
  const { params, page, setFilters, setPage } = useUrlFilters();
  const workflowId = params.get('workflow') || undefined;
  const status = RUN_STATUSES.find((known) => known === params.get('status'));
  const query = useRuns({ workflowId, status, limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE });
  const names = useGraphql(WorkflowNames, {});
  const canRetry = useCan('run:start');

  const workflows: SelectOption[] = (names.data?.workflows.items ?? [])
    .map(({ id, name }) => ({ value: id, label: name }))
    .sort((a, b) => a.label.localeCompare(b.label));
  // A link can name a workflow that is archived, or too old to be among those offered.
  if (workflowId && !workflows.some(({ value }) => value === workflowId)) {
    workflows.unshift({ value: workflowId, label: query.data?.runs.items[0]?.workflowName ?? workflowId });
  }

  return (
    <Page title="Runs" actions={canRetry && <BulkRetry workflowId={workflowId} />}>
      <div aria-busy={names.isPending} className="flex gap-2">
        <Select
          agent="safe"
          aria-label="Workflow"
          className="max-w-72 flex-1"
          options={[{ value: '', label: 'Any workflow' }, ...workflows]}
          value={workflowId ?? ''}
          onChange={(event) => setFilters({ workflow: event.target.value })}
        />
        <StatusFilter
          statuses={RUN_STATUSES}
          value={status}
          onChange={(next) => setFilters({ status: next })}
        />
      </div>
      <div className={CARD_CLASS}>
        <Loaded query={query}>
          {({ runs }) => {
            if (runs.items.length > 0) {
              return (
                <>
                  <Table label="Runs" columns={COLUMNS} rows={runs.items} />
                  <Pager noun="run" page={page} pageSize={PAGE_SIZE} result={runs} onPageChange={setPage} />
                </>
              );
            }
            if (workflowId || status || page > 1) {
              return (
                <NoMatches title="No runs match" onClear={() => setFilters({ workflow: '', status: '' })} />
              );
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
      </div>
    </Page>
  );
}
