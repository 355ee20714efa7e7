'use client';

import type { ReactNode } from 'react';
import { ErrorState } from '@/components/ui/error-state';

export function PageNotFound(): ReactNode {
  const message = 'There is no page at this address. Check the link, or start again from Home.';
  return <ErrorState page error={{ code: 'NOT_FOUND', message }} />;
}

export function PageCrashed({ reset }: { reset(): void }): ReactNode {
  const message = 'Something went wrong while showing this page. Everything that was saved is safe.';
  return <ErrorState page error={{ code: 'FAILED', message }} onRetry={reset} />;
}
