import type { ReactNode } from 'react';
import { TextField, type TextFieldProps } from '@/components/ui/input';

export function CodeField(props: Omit<TextFieldProps, 'label'>): ReactNode {
  return (
    <TextField
      label="Code"
      help="The six digits in your authenticator app, or a recovery code."
      name="one-time-code"
      autoComplete="one-time-code"
      autoCapitalize="off"
      spellCheck={false}
      required
      autoFocus
      {...props}
    />
  );
}
