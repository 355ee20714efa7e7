import { Activity, ArrowLeft, Ellipsis, FileText, History, Redo2, Save, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommands } from '@/components/command-bar/use-commands';
import { LinkButton, useNavigate } from '@/components/ui/app-link';
import { Button, IconButton } from '@/components/ui/button';
import { Keys } from '@/components/ui/kbd';
import { Menu, MenuItem } from '@/components/ui/menu';
import { StatusBadge } from '@/components/ui/status-badge';
import { useAction, type Work } from '@/components/ui/use-action';
import { ExportItem } from '@/components/workflows/export-item';
import { pathTo } from '@/lib/base/terms/pages';
import type { Direction } from '@/lib/features/builder/history';
import { isInDialog, isTextEntry } from '@/webmcp/gate/shortcuts';
import { LIKELY_NEXT } from '@/webmcp/page/likely-next';
import { AppPreviewButton } from './app-preview/beside-canvas';
import { AutosaveItem, AutosaveSwitch } from './autosave-switch';
import { useBuilder, useBuilderState } from './builder-context';
import { saveCommand } from './commands';
import { ActivateButton, EnvironmentPicker } from './environment-controls';
import { RunButton } from './run-button';
import { SaveIndicator } from './save-indicator';
import { useNodeCommands } from './use-node-commands';
import { WorkflowName } from './workflow-name';

export function BuilderHeader(): ReactNode {
  const open = useBuilder();
  const id = useBuilderState(({ stored }) => stored?.id);
  const status = useBuilderState(({ stored }) => stored?.status ?? 'DRAFT');
  useNodeCommands();
  return (
    <header className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-2 gap-y-1.5 border-b px-2.5 py-1.5">
      <div className="flex min-w-0 flex-1 items-center gap-2 max-sm:contents">
        <LinkButton
          variant="ghost"
          square
          className="-mr-1.5"
          href={id ? pathTo('workflow', id) : pathTo('workflows')}
          aria-label={id ? 'Back to the workflow' : 'Back to workflows'}
        >
          <ArrowLeft />
        </LinkButton>
        <WorkflowName />
        <div className="flex shrink-0 items-center gap-2 max-sm:order-1 max-sm:basis-full max-sm:pl-1.5">
          <StatusBadge status={status} />
          <SaveIndicator />
        </div>
      </div>
      <AppPreviewButton />
      {!open.readOnly && <EnvironmentPicker />}
      {!open.readOnly && (
        <div className="flex flex-wrap items-center gap-1 max-lg:order-last max-lg:basis-full sm:gap-2 max-sm:justify-between max-sm:[&>button]:px-2 max-sm:pointer-coarse:[&>button]:flex-1">
          <div className="flex">
            <TravelButton direction="undo" />
            <TravelButton direction="redo" />
          </div>
          <AutosaveSwitch />
          <span className="h-5 max-sm:hidden max-lg:flex-1 lg:mx-1 lg:w-px lg:bg-line" />
          <SaveButton />
          <ActivateButton />
          <RunButton />
        </div>
      )}
      <MoreMenu workflowId={id} />
    </header>
  );
}

const GROUP = 'Workflow';

const TRAVEL = {
  undo: { label: 'Undo', Icon: Undo2, keys: ['Mod+z'] },
  redo: { label: 'Redo', Icon: Redo2, keys: ['Mod+Shift+z', 'Mod+y'] },
} as const;

function TravelButton({ direction }: { direction: Direction }): ReactNode {
  const { builder } = useBuilder();
  const { label, Icon, keys } = TRAVEL[direction];
  const hasStep = useBuilderState(({ history }) => history[direction].length > 0);
  const { run } = useAction(({ channel }) => builder.travel(direction, channel));
  useCommands([
    {
      title: label,
      group: GROUP,
      icon: Icon,
      keys,
      agent: 'safe',
      // Text that is not part of the workflow keeps the browser's own undo.
      when: (target) =>
        !isInDialog(target) &&
        (!isTextEntry(target) || target.matches('[data-builder] :not([type="search"])')),
      run,
    },
  ]);
  return (
    <IconButton
      icon={<Icon />}
      label={label}
      tooltip={
        <>
          {label} <Keys of={keys[0]} />
        </>
      }
      agent="safe"
      // Not `disabled`, which would drop the focus after the last step.
      aria-disabled={!hasStep}
      className="aria-disabled:pointer-events-none aria-disabled:opacity-40"
      onAction={run}
      size="md"
    />
  );
}

function SaveButton(): ReactNode {
  const { agent, onAction } = saveCommand(useBuilder());
  const { run, pending } = useAction(onAction);
  useCommands([
    {
      title: 'Save',
      group: GROUP,
      icon: Save,
      keys: ['Mod+s'],
      agent,
      when: (target) => !isInDialog(target),
      run,
    },
  ]);
  return (
    <Button {...LIKELY_NEXT} agent={agent} pending={pending} aria-keyshortcuts="Control+S" onAction={run}>
      Save
    </Button>
  );
}

function MoreMenu({ workflowId }: { workflowId: string | undefined }): ReactNode {
  const { builder, view, readOnly } = useBuilder();
  const navigate = useNavigate();
  const openHistory: Work = (intent) => navigate(pathTo('history', workflowId), intent);
  useCommands(
    workflowId
      ? [{ title: 'Version history', group: GROUP, icon: History, agent: 'safe', run: openHistory }]
      : [],
  );
  return (
    <Menu
      trigger={
        <Button variant="ghost" square aria-label="More">
          <Ellipsis />
        </Button>
      }
    >
      <MenuItem agent="safe" onAction={() => view.setState({ panel: { kind: 'description' } })}>
        <FileText /> Description
      </MenuItem>
      {workflowId && (
        <MenuItem agent="safe" onAction={(intent) => navigate(pathTo('workflow', workflowId), intent)}>
          <Activity /> Runs and versions
        </MenuItem>
      )}
      {workflowId && (
        <MenuItem agent="safe" onAction={openHistory}>
          <History /> Version history
        </MenuItem>
      )}
      {!readOnly && <AutosaveItem />}
      <ExportItem getDocument={() => builder.store.getState().document} />
    </Menu>
  );
}
