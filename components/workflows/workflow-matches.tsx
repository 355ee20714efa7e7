import type { ReactNode } from 'react';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Excerpt } from '@/components/ui/excerpt';
import { Busy } from '@/components/ui/skeleton';
import { WorkflowsUsing } from '@/graphql/operations/search';
import type { WorkflowListPage } from '@/graphql/operations/workflow-pages';
import type { ResultOf, VariablesOf } from '@/graphql/tada';
import { useGraphql } from '@/graphql/use-query';
import { pathTo } from '@/lib/base/terms/pages';
import { plural } from '@/lib/base/text';

export type ListedWorkflow = ResultOf<typeof WorkflowListPage>['workflows']['items'][number];

/** Where a workflow has the text. Each place leads to its node, in the version that has it. */
export function WorkflowMatches({
  workflow,
  wanted,
}: {
  workflow: ListedWorkflow;
  wanted: string;
}): ReactNode {
  const { id, name, matches, matchCount } = workflow;
  if (matches.length === 0) return null;
  return (
    <ul aria-label={`Matches in ${name}`} className="mt-1 text-muted text-xs">
      {matches.map(({ nodeId, nodeName, disabled, param, excerpt, version, onlyIn }, index) => {
        const place = new URLSearchParams({ node: nodeId });
        if (version !== workflow.version) place.set('version', String(version));
        return (
          <li key={index}>
            {/* Positioned, to lie above the link that covers the row. */}
            <AppLink
              href={`${pathTo('builder', id)}?${place}`}
              className="relative flex min-h-6 items-center gap-x-2 rounded-sm -outline-offset-2 hover:text-ink @max-xl:flex-wrap @max-xl:py-1"
            >
              <span className="max-w-40 shrink-0 truncate font-medium text-ink">{nodeName}</span>{' '}
              <span className="max-w-32 shrink-0 truncate text-faint">{param ?? 'type'}</span>{' '}
              <span className="truncate @max-xl:whitespace-normal @max-xl:break-all">
                <Excerpt text={excerpt} wanted={wanted} />
              </span>{' '}
              {disabled && <Badge>Off</Badge>} {onlyIn && <Badge>Only {onlyIn}</Badge>}
            </AppLink>
          </li>
        );
      })}
      {matchCount > matches.length && <li className="text-faint">and {matchCount - matches.length} more</li>}
    </ul>
  );
}

/** For a search that matched no name. */
export function UsedInside({
  filters,
  onShow,
}: {
  filters: VariablesOf<typeof WorkflowsUsing>;
  onShow(): void;
}): ReactNode {
  const { data, isPending } = useGraphql(WorkflowsUsing, filters);
  if (!data?.workflows.total) return isPending && <Busy />;
  return (
    <div className="flex flex-wrap items-center justify-center gap-3 border-t px-4 py-3">
      <p role="status" className="text-muted">
        That text is used inside {plural(data.workflows.total, 'workflow')}.
      </p>
      <Button agent="safe" size="sm" onAction={onShow}>
        Show where
      </Button>
    </div>
  );
}
