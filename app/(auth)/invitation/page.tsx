import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { InvitationPage } from '@/components/auth/invitation-page';

export const metadata: Metadata = { title: 'Invitation' };

export default function Route(): ReactNode {
  return <InvitationPage />;
}
