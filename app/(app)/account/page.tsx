import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AccountPage } from '@/components/account/account-page';

export const metadata: Metadata = { title: 'Account' };

export default function Route(): ReactNode {
  return <AccountPage />;
}
