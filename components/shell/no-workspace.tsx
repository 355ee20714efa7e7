import { ArrowRight, LogOut, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { AuthCard } from '@/components/auth/auth-card';
import { useSignOut } from '@/components/auth/use-sign-out';
import { Button } from '@/components/ui/button';
import { Loaded } from '@/components/ui/loaded';
import { OwnAccount } from '@/graphql/operations/account';
import { useGraphql } from '@/graphql/use-query';
import { CreateOrganizationDialog } from './create-dialogs';
import { useEnterWorkspace } from './use-enter-workspace';

/** Stands in for the shell when the person has left this tab's workspace, was removed, or is in none. */
export function NoWorkspace({ lostName }: { lostName: string | undefined }): ReactNode {
  const query = useGraphql(OwnAccount, {});
  const enterWorkspace = useEnterWorkspace();
  const signOut = useSignOut();
  const [isCreating, setCreating] = useState(false);
  return (
    <main className="flex min-h-dvh items-center justify-center p-4">
      <Loaded query={query}>
        {({ account: { email, memberships, mayCreateOrganization } }) => (
          <AuthCard
            title={lostName ? `You are no longer in ${lostName}` : 'You are in no workspace'}
            description={
              memberships.length > 0
                ? 'Go on in another of your workspaces.'
                : 'Ask an admin for an invitation, then open its link in this browser.'
            }
            footer={`Signed in as ${email}`}
          >
            <div className="flex flex-col gap-2">
              {memberships.map(({ workspace: { id, name } }) => (
                <Button key={id} size="lg" onAction={(intent) => enterWorkspace(() => id, intent)}>
                  <ArrowRight /> <span className="truncate">Open {name}</span>
                </Button>
              ))}
              {mayCreateOrganization && (
                <Button size="lg" onAction={() => setCreating(true)}>
                  <Plus /> New organization…
                </Button>
              )}
              <Button size="lg" onAction={signOut}>
                <LogOut /> Sign out
              </Button>
            </div>
          </AuthCard>
        )}
      </Loaded>
      {isCreating && <CreateOrganizationDialog onClose={() => setCreating(false)} />}
    </main>
  );
}
