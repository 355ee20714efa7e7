import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { RunList } from '@/components/runs/run-list';

export const metadata: Metadata = { title: 'Runs' };

export default function Route(): ReactNode {
  return <RunList />;
}
