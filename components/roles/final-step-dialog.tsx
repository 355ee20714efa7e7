import type { ReactNode } from 'react';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Form, SubmitButton } from '@/components/ui/form';
import type { Intent } from '@/lib/browser/intent';

interface FinalStepDialogProps {
  title: string;
  description: string;
  submitLabel: string;
  onSubmit(intent: Intent): Promise<unknown>;
  onClose(): void;
}

/** Asks before a change of membership that the person cannot take back themselves. */
export function FinalStepDialog({
  submitLabel,
  onSubmit,
  onClose,
  ...words
}: FinalStepDialogProps): ReactNode {
  return (
    <Dialog excluded open onOpenChange={onClose} {...words}>
      <Form onSubmit={(intent) => onSubmit(intent).then(onClose)} className="flex flex-col gap-3">
        <DialogActions>
          <SubmitButton variant="danger">{submitLabel}</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
