'use client';

import type { ReactNode } from 'react';
import { useState } from 'react';
import { PasswordField } from '@/components/auth/account-form';
import { KeyChoice, type OwnKeys } from '@/components/auth/key-choice';
import { AuthenticatorApp } from '@/components/second-factors/authenticator-app';
import { Passkeys } from '@/components/second-factors/passkeys';
import { NameForm } from '@/components/settings/name-form';
import { Section } from '@/components/settings/section';
import { useViewer } from '@/components/shell/viewer-context';
import { Form, SubmitButton } from '@/components/ui/form';
import { Loaded } from '@/components/ui/loaded';
import { Page } from '@/components/ui/page';
import { toast } from '@/components/ui/toast';
import { mutate } from '@/graphql/client';
import { AccountSecurity, RenameAccount } from '@/graphql/operations/account';
import { SecondFactors } from '@/graphql/operations/second-factors';
import { useGraphql } from '@/graphql/use-query';
import { changePassword } from '@/lib/browser/auth-client';
import type { Intent } from '@/lib/browser/intent';
import { ConnectedClientList } from './connected-clients';
import { DeviceList } from './device-list';

export function AccountPage(): ReactNode {
  const viewer = useViewer();
  const query = useGraphql(AccountSecurity, {});
  return (
    <Page title="Account" description={viewer.email}>
      <Section title="Profile" description="Shown beside what you save and run, in every workspace.">
        <NameForm
          kind="Account"
          savedName={viewer.name}
          rename={(name, intent) => mutate(RenameAccount, { name }, intent)}
        />
      </Section>
      <Loaded query={query}>
        {({ account }) => (
          <>
            <Section
              title="Password"
              description="Changing it signs out your other devices and your MCP clients."
            >
              {account.hasPassword ? (
                <PasswordForm keys={account.keys} onChanged={query.refetch} />
              ) : (
                <p className="text-muted">You sign in through single sign-on, and have no password here.</p>
              )}
            </Section>
            <SecondFactorSections />
            <Section title="Devices" description="Where you are signed in now.">
              <DeviceList devices={account.devices} />
            </Section>
            <Section
              title="Connected clients"
              description="MCP clients that you have allowed to act in your name."
            >
              <ConnectedClientList />
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function SecondFactorSections(): ReactNode {
  const query = useGraphql(SecondFactors, {});
  return (
    <Loaded query={query}>
      {(factors) => (
        <>
          <Section
            title="Passkeys"
            description="Your finger, face or device PIN signs you in, and confirms changes in a protected environment."
          >
            <Passkeys {...factors} />
          </Section>
          <Section
            title="Authenticator app"
            description="A second step at sign-in, with recovery codes for a lost phone."
          >
            <AuthenticatorApp account={factors.account} />
          </Section>
        </>
      )}
    </Loaded>
  );
}

function PasswordForm({ keys, onChanged }: { keys: OwnKeys; onChanged(): Promise<unknown> }): ReactNode {
  const [currentPassword, setCurrentPassword] = useState('');
  const [newPassword, setNewPassword] = useState('');
  const [revokeKeys, setRevokeKeys] = useState(false);

  async function save(intent: Intent): Promise<void> {
    await changePassword({ currentPassword, newPassword, revokeKeys }, intent);
    setCurrentPassword('');
    setNewPassword('');
    setRevokeKeys(false);
    toast.success('Password changed');
    await onChanged();
  }

  return (
    <Form onSubmit={save} className="flex max-w-md flex-col gap-3">
      <PasswordField label="Current password" value={currentPassword} onValue={setCurrentPassword} />
      <PasswordField isNew label="New password" value={newPassword} onValue={setNewPassword} />
      <KeyChoice keys={keys} revokesAll={revokeKeys} onChange={setRevokeKeys} />
      <SubmitButton variant={newPassword ? 'primary' : 'secondary'} className="self-start">
        Change password
      </SubmitButton>
    </Form>
  );
}
