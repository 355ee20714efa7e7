import { ChevronsUpDown, Plus } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { Avatar } from '@/components/ui/avatar';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu';
import type { Proposal } from '@/webmcp/gate/proposal';
import { refuseToLoseWork } from '@/webmcp/page/unsaved-changes';
import { fact } from '@/webmcp/proposals/facts';
import { CreateOrganizationDialog, CreateWorkspaceDialog } from './create-dialogs';
import { useEnterWorkspace } from './use-enter-workspace';
import { useCan, useViewer, type Viewer } from './viewer-context';

async function proposeSwitch({
  organization,
  workspace,
  role,
}: Viewer['memberships'][number]): Promise<Proposal> {
  await refuseToLoseWork();
  return {
    action: 'switch to another workspace',
    record: { kind: 'Workspace', name: workspace.name },
    facts: [fact('Organization', organization.name), fact('Your role there', role)],
  };
}

export function WorkspaceSwitcher({ compact }: { compact: boolean }): ReactNode {
  const { workspace, memberships, mayCreateOrganization } = useViewer();
  const canCreate = useCan('workspace:manage');
  const enterWorkspace = useEnterWorkspace();
  const [creating, setCreating] = useState<'workspace' | 'organization' | null>(null);
  const inOrder = memberships.toSorted(
    (a, b) =>
      a.organization.name.localeCompare(b.organization.name) ||
      a.organization.id.localeCompare(b.organization.id) ||
      a.workspace.name.localeCompare(b.workspace.name),
  );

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
        {inOrder.map((membership, index) => {
          const { id, name } = membership.workspace;
          const { organization } = membership;
          const isCurrent = id === workspace.id;
          return (
            <Fragment key={id}>
              {organization.id !== inOrder[index - 1]?.organization.id && (
                <MenuLabel>{organization.name}</MenuLabel>
              )}
              <MenuItem
                checked={isCurrent}
                agent={isCurrent ? 'safe' : () => proposeSwitch(membership)}
                onAction={(intent) => isCurrent || enterWorkspace(() => id, intent)}
              >
                <Avatar square name={name} />
                <span className="truncate">{name}</span>
              </MenuItem>
            </Fragment>
          );
        })}
        {(canCreate || mayCreateOrganization) && <MenuSeparator />}
        {canCreate && (
          <MenuItem agent="safe" onAction={() => setCreating('workspace')}>
            <Plus className="mx-1" /> New workspace…
          </MenuItem>
        )}
        {mayCreateOrganization && (
          <MenuItem agent="safe" onAction={() => setCreating('organization')}>
            <Plus className="mx-1" /> New organization…
          </MenuItem>
        )}
      </Menu>
      {creating === 'workspace' && <CreateWorkspaceDialog onClose={() => setCreating(null)} />}
      {creating === 'organization' && <CreateOrganizationDialog onClose={() => setCreating(null)} />}
    </>
  );
}
