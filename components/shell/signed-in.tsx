'use client';

import { LoaderCircle } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useLayoutEffect } from 'react';
import { withReturnPath } from '@/components/auth/return-path';
import { ErrorState } from '@/components/ui/error-state';
import { onUnauthenticated, pinWorkspace } from '@/graphql/client';
import { ShellViewer, SignUpMode } from '@/graphql/operations/account';
import { useGraphql } from '@/graphql/use-query';
import { AppShell } from './app-shell';
import { ViewerContext } from './viewer-context';

/** Once someone is in, the shell stays mounted whatever fails later: it may hold unsaved work. */
export function SignedIn({ children }: { children: ReactNode }): ReactNode {
  const { data, error, refetch } = useGraphql(ShellViewer, {});
  const isSignedOut = error?.code === 'UNAUTHENTICATED';
  const workspaceId = data?.viewer.workspace.id;

  // A layout effect, so that it precedes the first request of the page below.
  useLayoutEffect(() => {
    pinWorkspace(workspaceId ?? null);
    return () => pinWorkspace(null);
  }, [workspaceId]);

  useEffect(() => onUnauthenticated(() => void refetch({ cancelRefetch: false })), [refetch]);

  if (data) {
    return (
      <ViewerContext value={data.viewer}>
        <AppShell hasExpired={isSignedOut}>{children}</AppShell>
      </ViewerContext>
    );
  }
  return (
    <main className="flex h-dvh">
      {isSignedOut && <SendToSignIn />}
      {error && !isSignedOut ? (
        <ErrorState page error={error} onRetry={refetch} />
      ) : (
        <div role="status" aria-busy="true" aria-label="Loading Flowgrid" className="m-auto text-faint">
          <LoaderCircle aria-hidden className="size-5 animate-spin" />
        </div>
      )}
    </main>
  );
}

export function SendToSignIn(): null {
  const router = useRouter();
  const { data, isFetching } = useGraphql(SignUpMode, {});
  const page = data?.signUpMode === 'FIRST_ACCOUNT' ? '/sign-up' : '/sign-in';
  useEffect(() => {
    if (!isFetching) router.replace(withReturnPath(page, location.pathname + location.search));
  }, [isFetching, page, router]);
  return null;
}
