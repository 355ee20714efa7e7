import type { ReactNode } from 'react';
import { RunDetails } from '@/components/runs/run-details';

export default async function Route({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <RunDetails id={id} />;
}
