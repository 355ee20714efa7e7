'use client';

import type { ReactNode } from 'react';
import { SignUpMode } from '@/graphql/operations/account';
import { useGraphql } from '@/graphql/use-query';
import { AuthCard, AuthLink } from './auth-card';
import { withReturnPath } from './return-path';
import { SignInForm } from './sign-in-form';
import { useReturn } from './use-return';

export function SignInPage(): ReactNode {
  const { wanted, enter } = useReturn();
  const mode = useGraphql(SignUpMode, {}).data?.signUpMode;
  const signUp = <AuthLink href={withReturnPath('/sign-up', wanted)}>Create an account</AuthLink>;
  const footers = {
    FIRST_ACCOUNT: <>Nobody has signed up yet. {signUp}</>,
    OPEN: <>New here? {signUp}</>,
    INVITATION_ONLY: 'New here? Ask an admin for an invitation.',
  };
  return (
    <AuthCard
      title="Sign in to Flowgrid"
      description="Pick up where you left off."
      footer={mode && footers[mode]}
    >
      <SignInForm onSignedIn={enter} />
    </AuthCard>
  );
}
