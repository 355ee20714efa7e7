'use client';

import type { ReactNode } from 'react';
import { ErrandButton } from '@/components/assistant/errand-button';
import { useCan } from '@/components/shell/viewer-context';
import { Alert } from '@/components/ui/alert';
import { AppLink, LinkButton } from '@/components/ui/app-link';
import { formatDuration } from '@/components/ui/format-duration';
import { Loaded } from '@/components/ui/loaded';
import { Page } from '@/components/ui/page';
import { StatusBadge } from '@/components/ui/status-badge';
import { Time, useNow } from '@/components/ui/time';
import { RunDetails as RunDetailsQuery, STEPS_SHOWN } from '@/graphql/operations/run-pages';
import type { ResultOf } from '@/graphql/tada';
import { useGraphql } from '@/graphql/use-query';
import { pathTo } from '@/lib/base/terms/pages';
import { hasEnded } from '@/lib/base/terms/statuses';
import { catalogue } from '@/lib/catalogue/catalogue';
import { DebugButton } from './debug-button';
import { FailingItem } from './failing-item';
import { TestBadge } from './run-columns';
import { CancelFamily, RunControls } from './run-controls';
import { RunInspector } from './run-inspector';
import { CalledRuns, PendingApprovals } from './run-relations';
import { StartedBy } from './started-by';
import { useRunUpdates } from './use-run-updates';
import { useStepsAround } from './use-steps';

type Run = ResultOf<typeof RunDetailsQuery>['run'];

const FACT_LINK = 'rounded-sm underline decoration-line-strong underline-offset-2 hover:decoration-ink';

export function RunDetails({ id }: { id: string }): ReactNode {
  const details = useGraphql(RunDetailsQuery, { id, limit: STEPS_SHOWN });
  return (
    <Loaded page query={details}>
      {({ run }) => <RunPage run={run} />}
    </Loaded>
  );
}

function RunPage({ run }: { run: Run }): ReactNode {
  const isLive = !hasEnded(run.status);
  const interruption = useRunUpdates(isLive ? run.id : null);
  const canEdit = useCan('workflow:edit');
  const failedAt = run.nodeTotals.find(
    ({ nodeId, status }) => nodeId === run.failure?.nodeId && status === 'FAILED',
  )?.lastStep;
  const failed = useStepsAround(run, failedAt).steps?.find(({ number }) => number === failedAt);
  const debug = canEdit && run.steps.length > 0 && <DebugButton run={run} failed={failed} />;
  const isAsking = run.nodeTotals.some(
    (node) => catalogue.entryOf(node.nodeType)?.waitsFor === 'approval' && node.status === 'WAITING',
  );
  const hasCalled = run.nodeTotals.some((node) => catalogue.entryOf(node.nodeType)?.callsWorkflows);
  const badges = (
    <span role="status" className="flex gap-1.5">
      <StatusBadge status={run.status} />
      {run.isTest && <TestBadge />}
    </span>
  );
  const actions = (
    <>
      <RunControls run={run} />
      {(run.parentRunId || (hasCalled && !isLive)) && <CancelFamily run={run} />}
      {!run.failure && debug}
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
        <Alert
          title={run.failure.nodeName ? `Failed at ${run.failure.nodeName}` : 'The run failed'}
          action={
            <div className="flex flex-wrap gap-2">
              <ErrandButton errand={{ kind: 'explain', runId: run.id }} />
              {debug}
            </div>
          }
        >
          {run.failure.message}
        </Alert>
      )}
      {interruption && (
        <Alert tone="warning" title="This page may be behind the run">
          {interruption.message}
        </Alert>
      )}
      <Facts run={run} />
      {failedAt !== undefined && <FailingItem runId={run.id} />}
      {isAsking && <PendingApprovals runId={run.id} />}
      <RunInspector run={run} isLive={isLive} />
      {hasCalled && <CalledRuns runId={run.id} isLive={isLive} />}
    </Page>
  );
}

function Facts({ run }: { run: Run }): ReactNode {
  const now = useNow(hasEnded(run.status) ? null : 500);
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
    <dl className="flex flex-wrap @xl:gap-x-10 gap-x-6 gap-y-3">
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
