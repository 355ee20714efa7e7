'use client';

import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Form, SubmitButton } from '@/components/ui/form';
import { mutate, queryClient } from '@/graphql/client';
import { AcceptInvitation, InvitationOffer, OwnAccount } from '@/graphql/operations/account';
import { useGraphql } from '@/graphql/use-query';
import { signOut } from '@/lib/auth/client';
import type { Intent } from '@/lib/browser/intent';
import { AuthCard, AuthLink } from './auth-card';
import { withReturnPath } from './return-path';
import { SignUpForm } from './sign-up-form';
import { SsoButton } from './sso-button';
import { useReturn } from './use-return';
import { Waiting } from './waiting';

// Never kept, and never reloaded under a form that is being filled in.
const ONCE = { gcTime: 0, refetchOnWindowFocus: false, refetchOnReconnect: false };

export function InvitationPage(): ReactNode {
  const token = useSearchParams().get('token') ?? '';
  const { enter } = useReturn();
  const { data, error, refetch } = useGraphql(InvitationOffer, { token }, ONCE);
  const own = useGraphql(OwnAccount, {}, ONCE);
  if (!data || own.isPending) return <Waiting error={error} onRetry={refetch} />;

  const offer = data.invitationOffer;
  if (!offer) {
    return (
      <AuthCard
        title="This invitation is no longer valid"
        description="It has expired, or was used or revoked. Ask an admin for a new link."
        footer={<AuthLink href="/">Go to Flowgrid</AuthLink>}
      />
    );
  }

  const here = `/invitation?${new URLSearchParams({ token })}`;
  const words = {
    title: `Join ${offer.workspaceName}`,
    description: `You are invited to this Flowgrid workspace with the ${offer.role} role.`,
  };
  const email = own.data?.account.email;
  if (!email) {
    const signIn = <AuthLink href={withReturnPath('/sign-in', here)}>Sign in</AuthLink>;
    return (
      <AuthCard {...words} footer={<>Have an account? {signIn} to accept.</>}>
        <SignUpForm invitation={{ token, email: offer.email }} />
        <SsoButton next={here} invitation={token} />
      </AuthCard>
    );
  }

  const accept = (intent: Intent) =>
    mutate(AcceptInvitation, { token }, intent, { refresh: false }).then(enter);
  return (
    <AuthCard {...words} footer={`Signed in as ${email}`}>
      {email === offer.email ? (
        <Form onSubmit={accept} className="flex flex-col gap-4">
          <SubmitButton size="lg">Accept invitation</SubmitButton>
        </Form>
      ) : (
        <div className="wrap-anywhere flex flex-col gap-4 text-center">
          <p role="alert">This invitation is for {offer.email}. Sign out to accept it with that address.</p>
          <Button size="lg" onAction={(intent) => signOut(intent).then(() => queryClient.resetQueries())}>
            Sign out
          </Button>
        </div>
      )}
    </AuthCard>
  );
}
