import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SignInPage } from '@/components/auth/sign-in-page';

export const metadata: Metadata = { title: 'Sign in' };

export default function Route(): ReactNode {
  return <SignInPage />;
}
