import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { BillingPage } from '@/components/billing/billing-page';

export const metadata: Metadata = { title: 'Billing' };

export default function Route(): ReactNode {
  return <BillingPage />;
}
