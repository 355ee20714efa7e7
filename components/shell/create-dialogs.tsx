import type { ReactNode } from 'react';
import { NameDialog } from '@/components/ui/name-dialog';
import { mutate } from '@/graphql/client';
import { CreateOrganization, CreateWorkspace } from '@/graphql/operations/account';
import type { Proposal } from '@/webmcp/gate/proposal';
import { refuseToLoseWork } from '@/webmcp/page/unsaved-changes';
import { fact } from '@/webmcp/proposals/facts';
import { useEnterWorkspace } from './use-enter-workspace';
import { useViewer } from './viewer-context';

async function proposeUnlessUnsaved(proposal: Proposal): Promise<Proposal> {
  await refuseToLoseWork();
  return proposal;
}

export function CreateWorkspaceDialog({ onClose }: { onClose(): void }): ReactNode {
  const { organization } = useViewer();
  const enterWorkspace = useEnterWorkspace();
  return (
    <NameDialog
      title="New workspace"
      description="A workspace has its own workflows, runs and members."
      submitLabel="Create workspace"
      propose={(name) =>
        proposeUnlessUnsaved({
          action: 'create a workspace and switch to it',
          record: { kind: 'Workspace', name },
          facts: [fact('Organization', organization.name)],
        })
      }
      onSubmit={(name, intent) =>
        enterWorkspace(
          async () => (await mutate(CreateWorkspace, { name }, intent)).createWorkspace.id,
          intent,
        )
      }
      onClose={onClose}
    />
  );
}

export function CreateOrganizationDialog({ onClose }: { onClose(): void }): ReactNode {
  const enterWorkspace = useEnterWorkspace();
  return (
    <NameDialog
      title="New organization"
      description="An organization has its own workspaces and its own billing."
      submitLabel="Create organization"
      propose={(name) =>
        proposeUnlessUnsaved({
          action: 'create an organization and switch to it',
          record: { kind: 'Organization', name },
          facts: [fact('Effect', 'You own it. It starts with one empty workspace.')],
        })
      }
      onSubmit={(name, intent) =>
        enterWorkspace(async () => {
          const created = await mutate(CreateOrganization, { name }, intent, { refresh: false });
          return created.createOrganization.workspace.id;
        }, intent)
      }
      onClose={onClose}
    />
  );
}
