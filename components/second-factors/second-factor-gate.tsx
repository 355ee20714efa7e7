import { ArrowRight, Fingerprint, LogOut, Smartphone } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { AccountForm } from '@/components/auth/account-form';
import { AuthCard } from '@/components/auth/auth-card';
import { useBelongsTo } from '@/components/auth/one-person';
import { useSignOut } from '@/components/auth/use-sign-out';
import { useEnterWorkspace } from '@/components/shell/use-enter-workspace';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { DialogButton } from '@/components/ui/dialog';
import { Loaded } from '@/components/ui/loaded';
import { queryClient } from '@/graphql/client';
import { SecondFactors } from '@/graphql/operations/second-factors';
import { useGraphql } from '@/graphql/use-query';
import { giveCode, vouchWithPasskey } from '@/lib/browser/second-factors';
import { obstacleHere } from '@/lib/browser/webauthn';
import { EXCLUDED } from '@/webmcp/gate/control-policy';
import { AddAppDialog } from './authenticator-app';
import { CodeField } from './code-field';
import { AddPasskeyDialog, type Factors } from './passkeys';

const enter = () => queryClient.invalidateQueries();

/** Stands in for the shell while the organization requires a second factor, and this session has given none. */
export function SecondFactorGate(): ReactNode {
  const query = useGraphql(SecondFactors, {});
  useBelongsTo(query.data?.account.id);
  return (
    <main {...EXCLUDED} className="flex min-h-dvh items-center justify-center p-4">
      <Loaded query={query}>
        {(factors) => {
          const { email, passkeys, hasAuthenticatorApp } = factors.account;
          const hasOne = passkeys.length > 0 || hasAuthenticatorApp;
          return (
            <AuthCard
              title={hasOne ? 'Confirm that it is you' : 'Add a second factor'}
              description="This organization requires a passkey or an authenticator app."
              footer={`Signed in as ${email}`}
            >
              <div className="flex flex-col gap-2">
                {hasOne ? <GiveFactor {...factors} /> : <AddFactor {...factors} />}
                <WaysOut {...factors} />
              </div>
            </AuthCard>
          );
        }}
      </Loaded>
    </main>
  );
}

function GiveFactor({ account }: Factors): ReactNode {
  const [code, setCode] = useState('');
  return (
    <>
      {account.hasAuthenticatorApp && (
        <AccountForm submitLabel="Continue" onSubmit={(intent) => giveCode(code, intent).then(enter)}>
          <CodeField value={code} onValue={setCode} />
        </AccountForm>
      )}
      {account.passkeys.length > 0 && (
        <Button
          size="lg"
          variant={account.hasAuthenticatorApp ? 'secondary' : 'primary'}
          onAction={(intent) => vouchWithPasskey(intent).then(enter)}
        >
          <Fingerprint /> Use a passkey
        </Button>
      )}
    </>
  );
}

function AddFactor({ account, signInOptions }: Factors): ReactNode {
  const obstacle = obstacleHere(signInOptions.passkeyOrigin);
  return (
    <>
      {obstacle ? (
        <Alert tone="info">{obstacle}</Alert>
      ) : (
        <DialogButton
          size="lg"
          variant="primary"
          dialog={(close) => <AddPasskeyDialog account={account} onClose={close} />}
        >
          <Fingerprint /> Add a passkey
        </DialogButton>
      )}
      <DialogButton size="lg" dialog={(close) => <AddAppDialog account={account} onClose={close} />}>
        <Smartphone /> Add an authenticator app
      </DialogButton>
    </>
  );
}

function WaysOut({ account }: Factors): ReactNode {
  const enterWorkspace = useEnterWorkspace();
  const signOut = useSignOut();
  const open = account.memberships.filter(({ organization }) => !organization.requiresSecondFactor);
  return (
    <>
      {open.map(({ workspace: { id, name } }) => (
        <Button key={id} size="lg" variant="ghost" onAction={(intent) => enterWorkspace(() => id, intent)}>
          <ArrowRight /> <span className="truncate">Open {name}</span>
        </Button>
      ))}
      <Button size="lg" variant="ghost" onAction={signOut}>
        <LogOut /> Sign out
      </Button>
    </>
  );
}
