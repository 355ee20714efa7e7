import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ForgotPasswordPage } from '@/components/auth/forgot-password-page';

export const metadata: Metadata = { title: 'Forgot password' };

export default function Route(): ReactNode {
  return <ForgotPasswordPage />;
}
