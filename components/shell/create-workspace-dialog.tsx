import { type ReactNode, useState } from 'react';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { mutate } from '@/graphql/client';
import { CreateWorkspace } from '@/graphql/operations/account';
import type { Intent } from '@/lib/browser/intent';
import { parseInput } from '@/lib/parse';
import { MAX_NAME_LENGTH, nameSchema } from '@/lib/workflow/document';
import type { Proposal } from '@/webmcp/gate/proposal';
import { refuseToLoseWork } from '@/webmcp/page/unsaved-changes';
import { fact } from '@/webmcp/proposals/facts';
import { useEnterWorkspace } from './use-enter-workspace';
import { useViewer } from './viewer-context';

export function CreateWorkspaceDialog({ onClose }: { onClose(): void }): ReactNode {
  const { organization } = useViewer();
  const enterWorkspace = useEnterWorkspace();
  const [name, setName] = useState('');

  async function propose(): Promise<Proposal> {
    await refuseToLoseWork();
    return {
      action: 'create a workspace and switch to it',
      record: { kind: 'Workspace', name: parseInput(nameSchema, name) },
      facts: [fact('Organization', organization.name)],
      revision: name,
    };
  }

  async function create(intent: Intent): Promise<void> {
    await enterWorkspace(async () => {
      const created = await mutate(CreateWorkspace, { name: parseInput(nameSchema, name) }, intent);
      return created.createWorkspace.id;
    }, intent);
    onClose();
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="New workspace"
      description="A workspace has its own workflows, runs and members."
    >
      <Form onSubmit={create} className="flex flex-col gap-4">
        <Field label="Name">
          <Input
            agent="safe"
            required
            maxLength={MAX_NAME_LENGTH}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <DialogActions>
          <SubmitButton agent={propose}>Create workspace</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
