import { ChevronsUpDown, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Avatar } from '@/components/ui/avatar';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu';
import type { Proposal } from '@/webmcp/gate/proposal';
import { refuseToLoseWork } from '@/webmcp/page/unsaved-changes';
import { fact } from '@/webmcp/proposals/facts';
import { CreateWorkspaceDialog } from './create-workspace-dialog';
import { SIDEBAR_AVATAR_ROW } from './sidebar-row';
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
    <button type="button" aria-label={`Workspace: ${workspace.name}`} className={SIDEBAR_AVATAR_ROW}>
      <Avatar square name={workspace.name} />
      {!compact && (
        <>
          <span className="min-w-0 flex-1">
            <span className="block truncate font-medium leading-4">{workspace.name}</span>
            <span className="block truncate text-faint text-xs">{organization.name}</span>
          </span>
          <ChevronsUpDown aria-hidden className="mr-1 size-3.5 text-faint" />
        </>
      )}
    </button>
  );

  return (
    <>
      <Menu trigger={trigger} align="start">
        <MenuLabel>Workspaces</MenuLabel>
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
