import { type ReactNode, useState } from 'react';
import { PasswordField } from '@/components/auth/account-form';
import { FormDialog, type FormDialogProps } from '@/components/ui/form-dialog';
import { AppError } from '@/lib/base/errors';
import type { Intent } from '@/lib/browser/intent';
import { giveCode } from '@/lib/browser/second-factors';
import { CodeField } from './code-field';

interface ProofDialogProps extends Omit<FormDialogProps, 'onSubmit'> {
  asksPassword: boolean;
  onSubmit(password: string | undefined, intent: Intent): Promise<unknown>;
}

/** Before a change to the account's second factors. It asks for a code too, if the server wants one. */
export function ProofDialog({ asksPassword, onSubmit, children, ...dialog }: ProofDialogProps): ReactNode {
  const [password, setPassword] = useState('');
  const [code, setCode] = useState<string>();

  async function submit(intent: Intent): Promise<void> {
    if (code) await giveCode(code, intent);
    setCode(undefined);
    await onSubmit(asksPassword ? password : undefined, intent).catch((error) => {
      if (error instanceof AppError && error.needs?.secondFactor) setCode('');
      throw error;
    });
  }

  return (
    <FormDialog excluded {...dialog} onSubmit={submit}>
      {children}
      {asksPassword && <PasswordField label="Your password" value={password} onValue={setPassword} />}
      {code !== undefined && <CodeField value={code} onValue={setCode} />}
    </FormDialog>
  );
}
