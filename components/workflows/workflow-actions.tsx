import {
  Archive,
  ArchiveRestore,
  Braces,
  Ellipsis,
  FolderInput,
  Play,
  Power,
  PowerOff,
  Trash2,
  WorkflowIcon,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { MoveDialog } from '@/components/projects/move-dialog';
import { useCan } from '@/components/shell/viewer-context';
import { LinkButton, useNavigate } from '@/components/ui/app-link';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { toast } from '@/components/ui/toast';
import { mutate, query } from '@/graphql/client';
import { RunWorkflow } from '@/graphql/operations/run-control';
import { ArchiveWorkflow, RestoreWorkflow } from '@/graphql/operations/workflow-pages';
import { ActivateWorkflow, DeactivateWorkflow } from '@/graphql/operations/workflows';
import type { Intent } from '@/lib/browser/intent';
import type { JsonObject } from '@/lib/json';
import { pathTo } from '@/lib/pages';
import { manualTriggerOf } from '@/lib/workflow/nodes';
import { proposeActivate, proposeDeactivate, proposeRun } from '@/webmcp/proposals/stored';
import { DeleteDialog } from './delete-dialog';
import { ExportItem } from './export-item';
import { RunDialog } from './run-dialog';
import { proposeTo, type Workflow } from './workflow';

export function WorkflowActions({ workflow }: { workflow: Workflow }): ReactNode {
  const { id, status, version, activeVersion, revision } = workflow;
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<'run' | 'move' | 'delete' | null>(null);
  const isArchived = status === 'ARCHIVED';
  const isActive = activeVersion !== null;
  const canEdit = useCan('workflow:edit');
  const canActivate = useCan('workflow:activate') && !isArchived;
  const startsOnlyByItself = workflow.version === activeVersion && !manualTriggerOf(workflow.saved.document);
  const canRun = useCan('run:start') && isActive && !startsOnlyByItself;

  async function run(input: JsonObject | undefined, intent: Intent): Promise<void> {
    const started = await mutate(RunWorkflow, { id, input, expectedVersion: activeVersion }, intent, {
      refresh: false,
    });
    await navigate(pathTo('run', started.runWorkflow.id), intent);
  }

  const announce = (message: string) => () => toast.success(message);

  const more = (
    <Button square aria-label="More actions">
      <Ellipsis />
    </Button>
  );

  return (
    <>
      <LinkButton href={pathTo('builder', id)}>
        <WorkflowIcon aria-hidden /> Open builder
      </LinkButton>
      {canActivate && isActive && (
        <Button
          agent={() => proposeDeactivate(query, { workflowId: id })}
          onAction={(intent) =>
            mutate(DeactivateWorkflow, { id, expectedVersion: activeVersion }, intent).then(
              announce('Workflow deactivated'),
            )
          }
        >
          <PowerOff /> Deactivate
        </Button>
      )}
      {canActivate && activeVersion !== version && (
        <Button
          variant={isActive ? 'secondary' : 'primary'}
          agent={() => proposeActivate(query, { workflowId: id })}
          onAction={(intent) =>
            mutate(ActivateWorkflow, { id, expectedRevision: revision }, intent).then(
              announce(`Version ${version} is active`),
            )
          }
        >
          <Power /> {isActive ? `Activate v${version}` : 'Activate'}
        </Button>
      )}
      {canRun && (
        <Button
          variant="primary"
          agent={() => proposeRun(query, { workflowId: id })}
          onAction={(intent) => run(undefined, intent)}
        >
          <Play /> Run
        </Button>
      )}
      {canEdit && isArchived && (
        <Button
          variant="primary"
          agent={() => proposeTo('restore', workflow)}
          onAction={(intent) => mutate(RestoreWorkflow, { id }, intent).then(announce('Workflow restored'))}
        >
          <ArchiveRestore /> Restore
        </Button>
      )}
      <Menu trigger={more}>
        {canRun && (
          <MenuItem agent="safe" onAction={() => setDialog('run')}>
            <Braces /> Run with input…
          </MenuItem>
        )}
        <ExportItem getDocument={() => workflow.saved.document} />
        {canEdit && <MenuSeparator />}
        {canEdit && (
          <MenuItem agent="safe" onAction={() => setDialog('move')}>
            <FolderInput /> Move to project…
          </MenuItem>
        )}
        {canEdit && !isArchived && (
          <MenuItem
            agent={() => proposeTo('archive', workflow)}
            onAction={(intent) => mutate(ArchiveWorkflow, { id }, intent).then(announce('Workflow archived'))}
          >
            <Archive /> Archive
          </MenuItem>
        )}
        {canEdit && (
          <MenuItem danger agent={() => proposeTo('delete', workflow)} onAction={() => setDialog('delete')}>
            <Trash2 /> Delete…
          </MenuItem>
        )}
      </Menu>
      <RunDialog
        open={dialog === 'run'}
        onOpenChange={() => setDialog(null)}
        title="Run with input"
        agent={(input) => proposeRun(query, { workflowId: id, input })}
        onRun={run}
      />
      {dialog === 'move' && <MoveDialog workflow={workflow} onClose={() => setDialog(null)} />}
      <DeleteDialog open={dialog === 'delete'} onOpenChange={() => setDialog(null)} workflow={workflow} />
    </>
  );
}
