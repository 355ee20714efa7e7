'use client';

import { DateTime } from 'luxon';
import { type ReactNode, useState } from 'react';
import { RECENT_RUNS, RecentRuns } from '@/components/runs/recent-runs';
import { RUN_COLUMNS } from '@/components/runs/run-columns';
import { useRuns } from '@/components/runs/use-runs';
import { Card, ViewAll } from '@/components/ui/card';
import { Loaded } from '@/components/ui/loaded';
import { Page } from '@/components/ui/page';
import { Table } from '@/components/ui/table';
import { NoWorkflows } from '@/components/workflows/no-workflows';
import { WORKFLOW_COLUMNS } from '@/components/workflows/workflow-columns';
import { WorkflowListPage } from '@/graphql/operations/workflow-pages';
import { useGraphql } from '@/graphql/use-query';
import { pathTo } from '@/lib/pages';
import { FirstSteps } from './first-steps';
import { WeekCard } from './week-card';

export function HomePage(): ReactNode {
  const [weekStart] = useState(() => DateTime.now().startOf('day').minus({ days: 6 }));
  const hasNoRuns = useRuns({ limit: RECENT_RUNS }).data?.runs.items.length === 0;
  return (
    <Page title="Home">
      {hasNoRuns ? <FirstSteps /> : <WeekCard start={weekStart} />}
      <FailedRuns since={weekStart.toISO()} />
      <div className="grid @3xl:grid-cols-2 grid-cols-1 gap-5">
        <RecentWorkflows />
        <RecentRuns />
      </div>
    </Page>
  );
}

/** Absent in a week with no failure. */
function FailedRuns({ since }: { since: string }): ReactNode {
  const { data, isPending } = useRuns({ status: 'FAILED', since, limit: 3 });
  if (!data?.runs.items.length) return isPending && <div aria-busy="true" className="absolute size-px" />;
  const { failure, status, started } = RUN_COLUMNS;
  return (
    <Card
      title="Needs attention"
      aside={<ViewAll href={`${pathTo('runs')}?status=FAILED`} what="failed runs" />}
    >
      <Table plain label="Failed runs" columns={[failure, status, started]} rows={data.runs.items} />
    </Card>
  );
}

function RecentWorkflows(): ReactNode {
  const query = useGraphql(WorkflowListPage, { limit: 5 });
  const { name, status } = WORKFLOW_COLUMNS;
  return (
    <Card title="Recent workflows" aside={<ViewAll href={pathTo('workflows')} what="workflows" />}>
      <Loaded query={query}>
        {({ workflows }) =>
          workflows.items.length > 0 ? (
            <Table plain label="Recent workflows" columns={[name, status]} rows={workflows.items} />
          ) : (
            <NoWorkflows />
          )
        }
      </Loaded>
    </Card>
  );
}
