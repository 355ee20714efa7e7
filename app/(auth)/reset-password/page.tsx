import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ResetPasswordPage } from '@/components/auth/reset-password-page';

export const metadata: Metadata = { title: 'Choose a new password' };

export default function Route(): ReactNode {
  return <ResetPasswordPage />;
}
