'use client';

import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { ErrorState } from '@/components/ui/error-state';
import { Skeleton } from '@/components/ui/skeleton';
import { InvitationOffer, SignUpMode } from '@/graphql/operations/account';
import { useGraphql } from '@/graphql/use-query';
import type { AppError } from '@/lib/errors';
import { AuthCard, AuthLink } from './auth-card';
import { withReturnPath } from './return-path';
import { SignUpForm } from './sign-up-form';
import { useReturn } from './use-return';

const WELCOMES = {
  FIRST_ACCOUNT: {
    title: 'Welcome to Flowgrid',
    description: 'Create the first account. It becomes the owner, and can invite everyone else.',
  },
  OPEN: {
    title: 'Create your account',
    description: 'You get a workspace of your own, with a few examples to run.',
  },
  INVITATION_ONLY: {
    title: 'You need an invitation',
    description: 'Signing up here is by invitation. Ask an admin of your workspace for a link.',
  },
};

export function SignUpPage(): ReactNode {
  const token = useSearchParams().get('invitation');
  return token ? <Invited token={token} /> : <Uninvited />;
}

function Uninvited(): ReactNode {
  const { data, error, refetch } = useGraphql(SignUpMode, {});
  if (!data) return <Waiting error={error} onRetry={refetch} />;
  const mode = data.signUpMode;
  return (
    <AuthCard {...WELCOMES[mode]} footer={mode !== 'FIRST_ACCOUNT' && <SignInInstead />}>
      {mode !== 'INVITATION_ONLY' && <SignUpForm />}
    </AuthCard>
  );
}

function Invited({ token }: { token: string }): ReactNode {
  const { data, error, refetch } = useGraphql(InvitationOffer, { token });
  if (!data) return <Waiting error={error} onRetry={refetch} />;
  const offer = data.invitationOffer;
  if (!offer) {
    return (
      <AuthCard
        title="This invitation is no longer valid"
        description="It has expired, or was used or revoked. Ask an admin for a new link."
        footer={<SignInInstead />}
      />
    );
  }
  return (
    <AuthCard
      title={`Join ${offer.workspaceName}`}
      description={`You are invited to this Flowgrid workspace with the ${offer.role} role.`}
      footer={<SignInInstead />}
    >
      <SignUpForm invitation={{ token, email: offer.email }} />
    </AuthCard>
  );
}

function Waiting({ error, onRetry }: { error: AppError | null; onRetry(): unknown }): ReactNode {
  return error ? (
    <ErrorState page error={error} onRetry={onRetry} />
  ) : (
    <Skeleton className="h-96 w-full max-w-sm" />
  );
}

function SignInInstead(): ReactNode {
  const { wanted } = useReturn();
  return (
    <>
      Have an account? <AuthLink href={withReturnPath('/sign-in', wanted)}>Sign in</AuthLink>
    </>
  );
}
