import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SignUpPage } from '@/components/auth/sign-up-page';

export const metadata: Metadata = { title: 'Sign up' };

export default function Route(): ReactNode {
  return <SignUpPage />;
}
