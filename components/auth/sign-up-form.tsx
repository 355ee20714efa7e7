import { type ReactNode, useState } from 'react';
import { Field } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { signUp } from '@/lib/auth/client';
import { MAX_NAME_LENGTH } from '@/lib/workflow/document';
import { EXCLUDED } from '@/webmcp/gate/control-policy';
import { useReturn } from './use-return';

const MIN_PASSWORD_LENGTH = 8;

export function SignUpForm({ invitation }: { invitation?: { token: string; email: string } }): ReactNode {
  const { enter } = useReturn();
  const [name, setName] = useState('');
  const [email, setEmail] = useState(invitation?.email ?? '');
  const [password, setPassword] = useState('');
  return (
    <Form
      {...EXCLUDED}
      className="flex flex-col gap-4"
      onSubmit={(intent) =>
        signUp({ name, email, password, invitation: invitation?.token }, intent).then(enter)
      }
    >
      <Field label="Name">
        <Input
          name="name"
          autoComplete="name"
          required
          autoFocus
          maxLength={MAX_NAME_LENGTH}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <Field label="Email">
        <Input
          type="email"
          name="email"
          autoComplete="username"
          required
          value={email}
          onChange={(event) => setEmail(event.target.value)}
        />
      </Field>
      <Field label="Password" help={`At least ${MIN_PASSWORD_LENGTH} characters.`}>
        <Input
          type="password"
          name="password"
          autoComplete="new-password"
          required
          minLength={MIN_PASSWORD_LENGTH}
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
      </Field>
      <SubmitButton size="lg" className="mt-1">
        Create account
      </SubmitButton>
    </Form>
  );
}
