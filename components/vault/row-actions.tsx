import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '@/components/ui/button';
import type { Intent } from '@/lib/browser/intent';
import { quote } from '@/lib/text';
import { FormDialog } from './form-parts';

interface RowActionsProps {
  noun: string;
  name: string;
  /** What deleting it does. */
  warning: string;
  editor(close: () => void): ReactNode;
  onDelete(intent: Intent): Promise<unknown>;
}

export function RowActions({ noun, name, warning, editor, onDelete }: RowActionsProps): ReactNode {
  const [dialog, setDialog] = useState<'edit' | 'delete' | null>(null);
  const close = () => setDialog(null);
  return (
    <div className="flex justify-end gap-0.5">
      <IconButton
        size="sm"
        label={`Edit the ${noun} ${name}`}
        tooltip="Edit"
        onClick={() => setDialog('edit')}
      >
        <Pencil className="size-3.5!" />
      </IconButton>
      <IconButton
        size="sm"
        label={`Delete the ${noun} ${name}`}
        tooltip="Delete"
        onClick={() => setDialog('delete')}
      >
        <Trash2 className="size-3.5!" />
      </IconButton>
      {dialog === 'edit' && editor(close)}
      {dialog === 'delete' && (
        <FormDialog
          danger
          title={`Delete ${quote(name)}?`}
          description={warning}
          submitLabel={`Delete ${noun}`}
          onSubmit={onDelete}
          onClose={close}
        />
      )}
    </div>
  );
}
