'use client';

import type { ReactNode } from 'react';
import { PageCrashed } from '@/components/shell/dead-ends';

export default function RootError({ reset }: { reset(): void }): ReactNode {
  return (
    <main className="flex h-dvh">
      <PageCrashed reset={reset} />
    </main>
  );
}
