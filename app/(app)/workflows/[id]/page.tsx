import type { ReactNode } from 'react';
import { WorkflowDetails } from '@/components/workflows/workflow-details';

export default async function Route({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <WorkflowDetails id={id} />;
}
