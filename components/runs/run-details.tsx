'use client';

import { Footprints } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Alert } from '@/components/ui/alert';
import { AppLink, LinkButton } from '@/components/ui/app-link';
import { CARD_CLASS, Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { formatDuration } from '@/components/ui/format-duration';
import { Loaded } from '@/components/ui/loaded';
import { Page } from '@/components/ui/page';
import { StatusBadge } from '@/components/ui/status-badge';
import { Time, useNow } from '@/components/ui/time';
import { RunDetails as RunDetailsQuery } from '@/graphql/operations/run-pages';
import type { ResultOf } from '@/graphql/tada';
import { useGraphql } from '@/graphql/use-query';
import { pathTo } from '@/lib/pages';
import { hasEnded } from '@/lib/statuses';
import { plural } from '@/lib/text';
import { refreshInterval } from './polling';
import { TestBadge } from './run-columns';
import { RunControls } from './run-controls';
import { CalledRuns, PendingApprovals } from './run-relations';
import { StartedBy } from './started-by';
import { StepPanel } from './step-panel';
import { StepTimeline } from './step-timeline';

type Run = ResultOf<typeof RunDetailsQuery>['run'];

const FACT_LINK = 'rounded-sm underline decoration-line-strong underline-offset-2 hover:decoration-ink';

export function RunDetails({ id }: { id: string }): ReactNode {
  const details = useGraphql(
    RunDetailsQuery,
    { id },
    {
      refetchInterval: ({ state: { data } }) =>
        data && !hasEnded(data.run.status) ? refreshInterval([data.run]) : false,
    },
  );
  return (
    <Loaded page query={details}>
      {({ run }) => <RunPage run={run} />}
    </Loaded>
  );
}

function RunPage({ run }: { run: Run }): ReactNode {
  const isLive = !hasEnded(run.status);
  const now = useNow(isLive ? 500 : null);
  const isAsking = run.steps.some((step) => step.nodeType === 'approval' && step.status === 'WAITING');
  const hasCalled = run.steps.some((step) => step.nodeType === 'call_workflow');
  const badges = (
    <span role="status" className="flex gap-1.5">
      <StatusBadge status={run.status} />
      {run.isTest && <TestBadge />}
    </span>
  );
  const actions = (
    <>
      <RunControls run={run} />
      <LinkButton href={pathTo('workflow', run.workflowId)}>View workflow</LinkButton>
    </>
  );
  return (
    <Page
      title={run.workflowName}
      parent={{ title: 'runs', href: pathTo('runs') }}
      badges={badges}
      actions={actions}
    >
      {run.failure && (
        <Alert title={run.failure.nodeName ? `Failed at ${run.failure.nodeName}` : 'The run failed'}>
          {run.failure.message}
        </Alert>
      )}
      <Facts run={run} now={now} />
      {isAsking && <PendingApprovals runId={run.id} />}
      <Steps run={run} now={now} />
      {hasCalled && <CalledRuns runId={run.id} isLive={isLive} />}
    </Page>
  );
}

function Facts({ run, now }: { run: Run; now: number }): ReactNode {
  const version = run.version !== null && (
    <AppLink href={`${pathTo('builder', run.workflowId)}?version=${run.version}`} className={FACT_LINK}>
      Version {run.version}
    </AppLink>
  );
  const facts = {
    Started: <Time value={run.startedAt} />,
    Duration: formatDuration(run.durationMs ?? now - Date.parse(run.startedAt)),
    'Started by': <StartedBy run={run} />,
    Ran: version || 'The builder’s canvas',
    Environment: run.environment,
    'Run ID': <span className="font-mono text-xs">{run.id}</span>,
    ...runLink('Called by', run.parentRunId),
    ...runLink('Retry of', run.retryOf),
    ...runLink('Retried as', run.retriedAs),
  };
  return (
    <dl className="flex flex-wrap gap-x-10 gap-y-3">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name} className="min-w-0">
          <dt className="text-faint text-xs">{name}</dt>
          <dd className="mt-0.5 tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function runLink(relation: string, id: string | null): Record<string, ReactNode> {
  if (!id) return {};
  return {
    [relation]: (
      <AppLink
        href={pathTo('run', id)}
        aria-label={`${relation} run ${id}`}
        className={`font-mono text-xs ${FACT_LINK}`}
      >
        {id}
      </AppLink>
    ),
  };
}

function Steps({ run: { id, status, steps }, now }: { run: Run; now: number }): ReactNode {
  const [chosen, setChosen] = useState<number | null>(null);
  const selected =
    steps.find((step) => step.number === chosen) ??
    steps.find((step) => step.status === 'FAILED') ??
    steps.at(-1);
  if (!selected) {
    return (
      <div className={CARD_CLASS}>
        <EmptyState
          icon={Footprints}
          title={hasEnded(status) ? 'No step ran' : 'Waiting for the first step'}
        />
      </div>
    );
  }
  return (
    <div className="grid @3xl:grid-cols-[22rem_minmax(0,1fr)] grid-cols-1 items-start gap-5">
      <Card title="Steps" aside={plural(steps.length, 'step')}>
        <StepTimeline
          steps={steps}
          selected={selected}
          now={now}
          onSelect={(step) => setChosen(step.number)}
        />
      </Card>
      <StepPanel runId={id} step={selected} />
    </div>
  );
}
