import { Fingerprint } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CodeField } from '@/components/second-factors/code-field';
import { Button } from '@/components/ui/button';
import { query } from '@/graphql/client';
import { SignInOptions } from '@/graphql/operations/account';
import { signIn } from '@/lib/browser/auth-client';
import type { Intent } from '@/lib/browser/intent';
import { giveCode, signInWithPasskey } from '@/lib/browser/second-factors';
import { AccountForm, EmailField, PasswordField } from './account-form';

interface SignInFormProps {
  /** Given, only this account can be signed in to. */
  knownEmail?: string;
  onSignedIn(): unknown;
}

export function SignInForm({ knownEmail, onSignedIn }: SignInFormProps): ReactNode {
  const [email, setEmail] = useState(knownEmail ?? '');
  const [password, setPassword] = useState('');
  /** Undefined until the password has been taken, and a code is wanted. */
  const [code, setCode] = useState<string>();

  async function byPassword(intent: Intent): Promise<unknown> {
    return (await signIn({ email, password }, intent)) === 'needs-code' ? setCode('') : onSignedIn();
  }

  async function byPasskey(intent: Intent): Promise<unknown> {
    const { signInOptions } = await query(SignInOptions, {});
    await signInWithPasskey(signInOptions.passkeyOrigin, intent);
    return onSignedIn();
  }

  return (
    <div className="flex flex-col gap-2">
      {code === undefined ? (
        <AccountForm key="password" submitLabel="Sign in" onSubmit={byPassword}>
          <EmailField
            autoFocus={!knownEmail}
            disabled={Boolean(knownEmail)}
            value={email}
            onValue={setEmail}
          />
          <PasswordField label="Password" value={password} onValue={setPassword} />
        </AccountForm>
      ) : (
        <AccountForm
          key="code"
          submitLabel="Sign in"
          onSubmit={(intent) => giveCode(code, intent).then(onSignedIn)}
        >
          <CodeField value={code} onValue={setCode} />
        </AccountForm>
      )}
      <Button size="lg" agent="needs-user" onAction={byPasskey}>
        <Fingerprint /> Use a passkey
      </Button>
      {code !== undefined && (
        <Button size="lg" variant="ghost" agent="needs-user" onAction={() => setCode(undefined)}>
          Go back
        </Button>
      )}
    </div>
  );
}
