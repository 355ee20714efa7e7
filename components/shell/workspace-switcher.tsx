import { ChevronsUpDown, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Avatar } from '@/components/ui/avatar';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu';
import type { Proposal } from '@/webmcp/gate/proposal';
import { refuseToLoseWork } from '@/webmcp/page/unsaved-changes';
import { fact } from '@/webmcp/proposals/facts';
import { CreateWorkspaceDialog } from './create-workspace-dialog';
import { useEnterWorkspace } from './use-enter-workspace';
import { useCan, useViewer, type Viewer } from './viewer-context';

async function proposeSwitch({ workspace, role }: Viewer['memberships'][number]): Promise<Proposal> {
  await refuseToLoseWork();
  return {
    action: 'switch to another workspace',
    record: { kind: 'Workspace', name: workspace.name },
    facts: [fact('Your role there', role)],
  };
}

export function WorkspaceSwitcher({ compact }: { compact: boolean }): ReactNode {
  const { organization, workspace, memberships } = useViewer();
  const canCreate = useCan('workspace:manage');
  const enterWorkspace = useEnterWorkspace();
  const [isCreating, setCreating] = useState(false);
  const byName = memberships.toSorted((a, b) => a.workspace.name.localeCompare(b.workspace.name));

  const trigger = (
    <button
      type="button"
      aria-label={`Workspace: ${workspace.name}`}
      className="flex h-8 w-full shrink-0 cursor-pointer items-center gap-2 rounded-md px-1 text-left transition-colors hover:bg-subtle aria-expanded:bg-subtle"
    >
      <Avatar square name={workspace.name} />
      {!compact && (
        <>
          <span className="min-w-0 flex-1 truncate font-medium">{workspace.name}</span>
          <ChevronsUpDown aria-hidden className="mr-1 size-3.5 text-faint" />
        </>
      )}
    </button>
  );

  return (
    <>
      <Menu trigger={trigger} align="start">
        <MenuLabel>{organization.name}</MenuLabel>
        {byName.map((membership) => {
          const { id, name } = membership.workspace;
          const isCurrent = id === workspace.id;
          return (
            <MenuItem
              key={id}
              checked={isCurrent}
              agent={isCurrent ? 'safe' : () => proposeSwitch(membership)}
              onAction={(intent) => isCurrent || enterWorkspace(() => id, intent)}
            >
              <Avatar square name={name} />
              <span className="truncate">{name}</span>
            </MenuItem>
          );
        })}
        {canCreate && (
          <>
            <MenuSeparator />
            <MenuItem agent="safe" onAction={() => setCreating(true)}>
              <Plus className="mx-1" /> New workspace…
            </MenuItem>
          </>
        )}
      </Menu>
      {isCreating && <CreateWorkspaceDialog onClose={() => setCreating(false)} />}
    </>
  );
}
