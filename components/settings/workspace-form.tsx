import { type ReactNode, useState } from 'react';
import { useCan, useViewer } from '@/components/shell/viewer-context';
import { Field } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { toast } from '@/components/ui/toast';
import { mutate } from '@/graphql/client';
import { RenameWorkspace } from '@/graphql/operations/settings';
import type { Intent } from '@/lib/browser/intent';
import { parseInput } from '@/lib/parse';
import { MAX_NAME_LENGTH, nameSchema } from '@/lib/workflow/document';
import type { Proposal } from '@/webmcp/gate/proposal';
import { useUnsavedChanges } from '@/webmcp/page/unsaved-changes';
import { fact } from '@/webmcp/proposals/facts';

export function WorkspaceForm(): ReactNode {
  const { workspace } = useViewer();
  const canManage = useCan('workspace:manage');
  const [typed, setTyped] = useState<string | null>(null);
  const name = typed ?? workspace.name;
  useUnsavedChanges(name !== workspace.name);

  const propose = (): Proposal => ({
    action: 'rename this workspace',
    record: { kind: 'Workspace', name: workspace.name },
    facts: [fact('New name', parseInput(nameSchema, name))],
    revision: name,
  });

  async function save(intent: Intent): Promise<void> {
    await mutate(RenameWorkspace, { name: parseInput(nameSchema, name) }, intent);
    // What was typed while it saved stays in the field.
    setTyped((current) => (current === name ? null : current));
    toast.success('Workspace name saved');
  }

  return (
    <Form onSubmit={save} className="flex max-w-md flex-col gap-3">
      <Field label="Workspace name" help={!canManage && 'Only an admin can change it.'}>
        <div className="flex gap-2">
          <Input
            agent="safe"
            required
            disabled={!canManage}
            maxLength={MAX_NAME_LENGTH}
            value={name}
            onChange={(event) => setTyped(event.target.value)}
          />
          {canManage && (
            <SubmitButton variant={name === workspace.name ? 'secondary' : 'primary'} agent={propose}>
              Save
            </SubmitButton>
          )}
        </div>
      </Field>
    </Form>
  );
}
