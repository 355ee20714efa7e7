import { CircleX, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { Loaded } from '@/components/ui/loaded';
import { Dependents } from '@/graphql/operations/dependents';
import type { VariablesOf } from '@/graphql/tada';
import { useGraphql } from '@/graphql/use-query';
import { type Dependent, titleOf, type Weight } from '@/lib/base/terms/dependents';
import type { Gap } from '@/lib/base/terms/environments';
import { pathTo } from '@/lib/base/terms/pages';
import { EXCLUDED } from '@/webmcp/gate/control-policy';

const MARKS: Record<Weight, ReactNode> = {
  BLOCKS: <CircleX aria-hidden className="text-danger" />,
  WARNS: <TriangleAlert aria-hidden className="text-warning" />,
  INFORMS: <Info aria-hidden className="text-faint" />,
};

interface ConsequenceListProps {
  title: string;
  advice: string | false;
  /** Marks the rows that stand in the way. */
  badge: string;
  rows: { title: ReactNode; message: string; weight: Weight }[];
}

function ConsequenceList({ title, advice, badge, rows }: ConsequenceListProps): ReactNode {
  return (
    <section aria-label={title} className="flex flex-col gap-2">
      <h3 className="font-medium">
        {title} <span className="ml-1 font-normal text-faint text-xs">{advice}</span>
      </h3>
      <ul
        tabIndex={rows.length > 4 ? 0 : undefined}
        className="max-h-[42vh] divide-y overflow-y-auto rounded-lg border"
      >
        {rows.map(({ title, message, weight }, index) => (
          <li
            key={index}
            className="flex items-start gap-2.5 px-3 py-2 [&>svg]:mt-0.5 [&>svg]:size-4 [&>svg]:shrink-0"
          >
            {MARKS[weight]}
            <div className="wrap-anywhere min-w-0 flex-1">
              <p className="font-medium">{title}</p>
              <p className="text-muted">{message}</p>
            </div>
            {weight === 'BLOCKS' && <Badge tone="danger">{badge}</Badge>}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Absent when there are none. */
export function DependentList({ dependents }: { dependents: readonly Dependent[] }): ReactNode {
  if (dependents.length === 0) return null;
  const rows = dependents.map((dependent) => ({
    ...dependent,
    title: dependent.workflowId ? (
      <AppLink href={pathTo('workflow', dependent.workflowId)} className="rounded-sm hover:underline">
        {titleOf(dependent)}
      </AppLink>
    ) : (
      titleOf(dependent)
    ),
  }));
  const advice = rows.some(({ weight }) => weight === 'BLOCKS') && 'Deal with what is in the way first.';
  return <ConsequenceList title="What this affects" advice={advice} badge="Change first" rows={rows} />;
}

const GAP_KINDS: Record<Gap['kind'], string> = {
  CONNECTION: 'Connection',
  SECRET: 'Secret',
  VARIABLE: 'Variable',
  WORKFLOW: 'Workflow',
  WEBHOOK_PATH: 'Webhook path',
  TOOL: 'MCP tool',
  APP: 'App',
};

export interface GapListProps {
  gaps: readonly (Omit<Gap, 'privateName'> & { privateName: string | null })[];
  environment: string;
}

export function GapList({ gaps, environment }: GapListProps): ReactNode {
  const rows = gaps.map(({ kind, message, privateName, blocks }) => ({
    title: (
      <>
        {GAP_KINDS[kind]} {privateName && <span {...EXCLUDED}>‘{privateName}’</span>}
      </>
    ),
    message,
    weight: blocks ? ('BLOCKS' as const) : ('WARNS' as const),
  }));
  const advice = gaps.some(({ blocks }) => blocks)
    ? 'What is required must be mended first.'
    : 'You can go on, but runs may fail.';
  return <ConsequenceList title={`Missing in ${environment}`} advice={advice} badge="Required" rows={rows} />;
}

/** For a dialog that asks about the change in any case. */
export function DependentsOf(stop: VariablesOf<typeof Dependents>): ReactNode {
  // Never kept in the cache: nobody should decide on an old copy.
  const query = useGraphql(Dependents, stop, { gcTime: 0 });
  return <Loaded query={query}>{({ dependents }) => <DependentList dependents={dependents} />}</Loaded>;
}
