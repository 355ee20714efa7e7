import type { ReactNode } from 'react';
import { PageNotFound } from '@/components/shell/dead-ends';

export default function NotFound(): ReactNode {
  return (
    <main className="flex h-dvh">
      <PageNotFound />
    </main>
  );
}
