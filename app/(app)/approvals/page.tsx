import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ApprovalList } from '@/components/approvals/approval-list';

export const metadata: Metadata = { title: 'Approvals' };

export default function Route(): ReactNode {
  return <ApprovalList />;
}
