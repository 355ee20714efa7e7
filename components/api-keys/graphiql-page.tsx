'use client';

import dynamic from 'next/dynamic';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { SendToSignIn } from '@/components/shell/signed-in';
import { Loaded } from '@/components/ui/loaded';
import { PageSkeleton } from '@/components/ui/page';
import { ShellViewer } from '@/graphql/operations/account';
import { useGraphql } from '@/graphql/use-query';

const Explorer = dynamic(() => import('./explorer').then((loaded) => loaded.Explorer), {
  ssr: false,
  loading: PageSkeleton,
});

/** It stands outside the shell, which is what offers tools: here, any text typed in runs as the person. */
export function GraphiqlPage(): ReactNode {
  const wanted = useSearchParams().get('workspace');
  const query = useGraphql(ShellViewer, {});
  if (!query.data && query.error?.code === 'UNAUTHENTICATED') return <SendToSignIn />;
  return (
    <main className="flex h-dvh flex-col">
      <Loaded query={query} page>
        {({ viewer }) => {
          const { workspace } = viewer.memberships.find((each) => each.workspace.id === wanted) ?? viewer;
          return <Explorer workspace={workspace} />;
        }}
      </Loaded>
    </main>
  );
}
