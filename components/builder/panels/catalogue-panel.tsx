import { Search, SearchX } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { portLabel } from '@/components/canvas/describe-graph';
import { NodeTile } from '@/components/nodes/node-icon';
import { EmptyState } from '@/components/ui/empty-state';
import { Input } from '@/components/ui/input';
import { useAction } from '@/components/ui/use-action';
import { captureIntent } from '@/lib/browser/intent';
import { openNode } from '@/lib/builder/view';
import { newId } from '@/lib/ids';
import { searchCatalogue } from '@/lib/nodes/catalogue';
import { CATEGORIES, type NodeDefinition } from '@/lib/nodes/define-node';
import { SAFE } from '@/webmcp/gate/control-policy';
import { useBuilder, useBuilderState } from '../builder-context';
import { PanelFrame } from './panel-frame';

type After = { nodeId: string; output: string } | undefined;

export function CataloguePanel({ after: wanted }: { after: After }): ReactNode {
  const [query, setQuery] = useState('');
  const search = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const source = useBuilderState(
    ({ document }) => document.nodes.find(({ id }) => id === wanted?.nodeId)?.name,
  );
  const after = source === undefined ? undefined : wanted;
  const matches = searchCatalogue(query).filter(({ inputs }) => !after || inputs.length > 0);
  const groups = query.trim()
    ? [{ title: 'Matches', definitions: matches }]
    : Object.entries(CATEGORIES).map(([category, title]) => ({
        title,
        definitions: matches.filter((definition) => definition.category === category),
      }));

  useEffect(() => search.current?.focus(), []);

  function onKeyDown(event: KeyboardEvent): void {
    const entries = [...(list.current?.querySelectorAll('button') ?? [])];
    const stops = [search.current, ...entries];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target as HTMLButtonElement) + step]?.focus();
    else if (event.key === 'Enter' && event.target === search.current) entries[0]?.click();
    else return;
    event.preventDefault();
  }

  return (
    <PanelFrame
      label="Node catalogue"
      title={after ? `Add after ${portLabel(source, after.output)}` : 'Add a node'}
    >
      <search className="flex min-h-0 flex-1 flex-col" onKeyDown={onKeyDown}>
        <div className="relative m-4 mb-1">
          <Search
            aria-hidden
            className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint"
          />
          <Input
            ref={search}
            type="search"
            agent="safe"
            aria-label="Search nodes"
            placeholder="Search nodes"
            className="pl-8"
            value={query}
            onChange={(event) => setQuery(event.target.value)}
          />
        </div>
        <div ref={list} className="overflow-y-auto px-2 pb-2">
          {groups
            .filter(({ definitions }) => definitions.length > 0)
            .map(({ title, definitions }) => (
              <section key={title}>
                <h3 className="sticky top-0 bg-surface px-2 pt-3 pb-1 font-medium text-faint text-xs">
                  {title}
                </h3>
                {definitions.map((definition) => (
                  <Entry key={definition.type} definition={definition} after={after} />
                ))}
              </section>
            ))}
        </div>
        {matches.length === 0 && (
          <EmptyState
            icon={SearchX}
            title="No node matches"
            description="HTTP Request calls any API, and Code does the rest."
          />
        )}
      </search>
    </PanelFrame>
  );
}

function Entry({
  definition: { type, title, description },
  after,
}: {
  definition: NodeDefinition;
  after: After;
}): ReactNode {
  const { builder, view } = useBuilder();
  const descriptionId = useId();
  const add = useAction(({ channel }) => {
    const id = newId();
    builder.edit([{ op: 'add_node', id, type, after: after?.nodeId, output: after?.output }], channel);
    openNode(view, id);
  });
  return (
    <button
      type="button"
      {...SAFE}
      aria-label={title}
      aria-describedby={descriptionId}
      className="flex w-full scroll-mt-8 cursor-pointer gap-3 rounded-md p-2 text-left -outline-offset-2 hover:bg-subtle"
      onClick={() => add.run(captureIntent())}
    >
      <NodeTile type={type} />
      <span className="min-w-0">
        <span className="block font-medium">{title}</span>
        <span id={descriptionId} className="block text-muted text-xs">
          {description}
        </span>
      </span>
    </button>
  );
}
