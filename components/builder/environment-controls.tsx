import { Rocket } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';
import { useCommands } from '@/components/command-bar/use-commands';
import { ChangeDialog } from '@/components/environments/lazy-dialogs';
import { useRequiresApproval } from '@/components/environments/use-environments';
import { useViewer } from '@/components/shell/viewer-context';
import { Button, type ButtonProps } from '@/components/ui/button';
import { Select } from '@/components/ui/select';
import { useAction } from '@/components/ui/use-action';
import { WorkflowActivations } from '@/graphql/operations/environments';
import { useGraphql } from '@/graphql/use-query';
import { versionIn } from '@/lib/base/terms/environments';
import { DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import { captureIntent } from '@/lib/browser/intent';
import { isDirty } from '@/lib/features/builder/state';
import { LIKELY_NEXT } from '@/webmcp/page/likely-next';
import { useBuilder, useBuilderState, useView } from './builder-context';
import { activateCommand, requireComplete, saveCommand } from './commands';
import { POLL_MS } from './saving/use-news';

/** The choice outlasts a reload, which must not move someone's tests to production. */
export function EnvironmentPicker(): ReactNode {
  const { view } = useBuilder();
  const { workspace, environments } = useViewer();
  const environment = useView((state) => state.environment);
  const key = `flowgrid:environment:${workspace.id}`;
  const names = environments.map(({ name }) => name);

  // Only on opening: a later change of the list must not switch it.
  useLayoutEffect(() => {
    const remembered = localStorage.getItem(key);
    if (remembered && names.includes(remembered)) view.setState({ environment: remembered });
  }, [key, view]);

  const options = names.map((name) => ({ value: name, label: name }));
  if (!names.includes(environment)) options.push({ value: environment, label: `${environment} (removed)` });
  if (options.length === 1) return null;
  return (
    <Select
      aria-label="Environment"
      title="Where test runs and Activate go"
      agent="safe"
      className="max-w-28 sm:max-w-36"
      options={options}
      value={environment}
      onValue={(value) => {
        view.setState({ environment: value });
        if (captureIntent().channel === 'PERSON') localStorage.setItem(key, value);
      }}
    />
  );
}

/** The version that is active in the chosen environment. */
export function useActiveVersion(): number | null {
  const id = useBuilderState(({ stored }) => stored?.id);
  const inProduction = useBuilderState(({ stored }) => stored?.activeVersion ?? null);
  const environment = useView((state) => state.environment);
  const isDefault = environment === DEFAULT_ENVIRONMENT;
  const { data } = useGraphql(
    WorkflowActivations,
    { id: id ?? '' },
    { enabled: !!id && !isDefault, refetchInterval: POLL_MS },
  );
  return isDefault ? inProduction : versionIn(data?.workflow.activations ?? [], environment);
}

/** Where a second person must approve, it saves and then opens the request. */
export function useActivate(): { label: string } & Required<Pick<ButtonProps, 'agent' | 'onAction'>> {
  const open = useBuilder();
  const mustAsk = useRequiresApproval(useView((state) => state.environment));
  const isSaved = useBuilderState((state) => mustAsk && state.stored !== null && !isDirty(state));
  if (!mustAsk) return { label: 'Activate', ...activateCommand(open) };
  return {
    label: 'Request activation',
    agent: isSaved ? 'safe' : saveCommand(open).agent,
    async onAction(intent) {
      requireComplete(open);
      const { id, version } = await open.builder.save(intent);
      open.view.setState({ requested: { workflowId: id, version } });
    },
  };
}

export function ActivateButton(): ReactNode {
  const { view } = useBuilder();
  const { label, agent, onAction } = useActivate();
  const activeVersion = useActiveVersion();
  const isActive = useBuilderState((state) => state.stored?.version === activeVersion && !isDirty(state));
  const { run, pending } = useAction(isActive ? undefined : onAction);
  useCommands(isActive ? [] : [{ title: label, group: 'Workflow', icon: Rocket, agent, run }]);
  const environment = useView((state) => state.environment);
  const arrival = useBuilderState((state) => state.arrival);
  const requested = useView((state) => state.requested);
  return (
    <>
      <Button
        {...LIKELY_NEXT}
        agent={agent}
        pending={pending}
        record={String(arrival?.from.revision)}
        // Not `disabled`, which would drop the focus as the activation succeeds.
        aria-disabled={isActive || pending}
        title={isActive ? 'This version is active already' : undefined}
        className={isActive ? 'cursor-default! opacity-50' : undefined}
        onAction={run}
      >
        {label}
      </Button>
      {requested && (
        <ChangeDialog
          change={{ ...requested, environment }}
          onClose={() => view.setState({ requested: null })}
        />
      )}
    </>
  );
}
