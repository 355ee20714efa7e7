import type { ReactNode } from 'react';
import { Dialog, DialogActions, type DialogState } from '@/components/ui/dialog';
import { Form, SubmitButton } from '@/components/ui/form';
import { useNavigation } from '@/components/ui/navigation';
import { toast } from '@/components/ui/toast';
import { mutate, queryClient } from '@/graphql/client';
import { DeleteWorkflow } from '@/graphql/operations/workflow-pages';
import type { Intent } from '@/lib/browser/intent';
import { pathTo } from '@/lib/pages';
import { quote } from '@/lib/text';
import { EFFECTS, proposeTo, type Workflow } from './workflow';

export function DeleteDialog({ workflow, ...dialog }: DialogState & { workflow: Workflow }): ReactNode {
  const { leave } = useNavigation();

  async function remove(intent: Intent): Promise<void> {
    // Refreshing this page would only find its record gone.
    await mutate(DeleteWorkflow, { id: workflow.id }, intent, { refresh: false });
    queryClient.removeQueries({ type: 'inactive' });
    await leave(pathTo('workflows'));
    toast.success(`Deleted ${quote(workflow.name)}`);
  }

  return (
    <Dialog {...dialog} title={`Delete ${quote(workflow.name)}?`} description={EFFECTS.delete}>
      <Form onSubmit={remove} className="flex flex-col gap-3">
        <DialogActions>
          <SubmitButton variant="danger" agent={() => proposeTo('delete', workflow)}>
            Delete workflow
          </SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
