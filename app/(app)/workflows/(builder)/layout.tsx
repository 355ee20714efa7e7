import { type ReactNode, Suspense } from 'react';
import { BuilderRoute } from '@/components/builder/builder-route';

/** The builder is rendered here, not by its pages, so that it stays mounted when the first save changes the URL. */
export default function BuilderLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <Suspense>
      <BuilderRoute />
      {children}
    </Suspense>
  );
}
