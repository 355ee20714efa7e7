import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { WorkflowList } from '@/components/workflows/workflow-list';

export const metadata: Metadata = { title: 'Workflows' };

export default function Route(): ReactNode {
  return <WorkflowList />;
}
