'use client';

import { LoaderCircle } from 'lucide-react';
import dynamic from 'next/dynamic';
import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useMemo } from 'react';
import { useBelongsTo } from '@/components/auth/one-person';
import { withReturnPath } from '@/components/auth/return-path';
import { ErrorState } from '@/components/ui/error-state';
import { PageSkeleton } from '@/components/ui/page';
import { onRefusal } from '@/graphql/client';
import { ShellViewer, SignUpMode } from '@/graphql/operations/account';
import { useGraphql } from '@/graphql/use-query';
import { stayInProject } from '@/lib/browser/tab-owner';
import { AppShell } from './app-shell';
import { useAddressedWorkspace, useWorkspaceInAddress } from './use-addressed-workspace';
import { ViewerContext } from './viewer-context';

const NoWorkspace = dynamic(async () => (await import('./no-workspace')).NoWorkspace);
const SecondFactorGate = dynamic(
  async () => (await import('@/components/second-factors/second-factor-gate')).SecondFactorGate,
);

/** How soon an idle tab shows a change of role. One that sends a request learns of it from the refusal. */
const VIEWER_REFRESH_MS = 15_000;
/** So that the viewer from a head start is not asked for again. */
const JUST_FETCHED_MS = 1_000;

/** For as long as someone is a member, the shell stays mounted whatever fails: it may hold unsaved work. */
export function SignedIn({ children }: { children: ReactNode }): ReactNode {
  const address = useAddressedWorkspace();
  const { data, error, refetch } = useGraphql(
    ShellViewer,
    {},
    {
      enabled: address.isKnown,
      staleTime: JUST_FETCHED_MS,
      refetchInterval: ({ state }) => (state.data ? VIEWER_REFRESH_MS : false),
    },
  );
  const viewer = useMemo(
    () =>
      data && { ...data.viewer, ...data.account, projects: data.projects, environments: data.environments },
    [data],
  );
  const isSignedOut = error?.code === 'UNAUTHENTICATED';
  // After a move, the viewer is the former workspace's until its answer comes.
  const hasArrived =
    address.isKnown && viewer && viewer.workspace.id === (address.workspaceId ?? viewer.workspace.id);

  useBelongsTo(viewer?.id);
  const projectId = viewer?.project.id;
  useEffect(() => {
    if (projectId) stayInProject(projectId);
  }, [projectId]);
  useWorkspaceInAddress(hasArrived ? viewer.workspace.id : undefined);
  useEffect(
    () => (address.isKnown ? onRefusal(() => void refetch({ cancelRefetch: false })) : undefined),
    [address.isKnown, refetch],
  );

  if (error?.needs?.secondFactor) return <SecondFactorGate />;
  if (error?.code === 'NOT_FOUND' || error?.code === 'FORBIDDEN')
    return <NoWorkspace lostName={hasArrived ? viewer.workspace.name : undefined} />;
  if (viewer && address.isKnown) {
    const onTheWay = error ? <ErrorState page error={error} onRetry={refetch} /> : <PageSkeleton />;
    return (
      <ViewerContext value={viewer}>
        <AppShell hasExpired={isSignedOut}>{hasArrived ? children : onTheWay}</AppShell>
      </ViewerContext>
    );
  }
  const failure = address.error ?? (isSignedOut ? null : error);
  return (
    <main className="flex h-dvh">
      {isSignedOut && <SendToSignIn />}
      {failure ? (
        <ErrorState page error={failure} onRetry={address.error ? address.retry : refetch} />
      ) : (
        <div role="status" aria-busy="true" aria-label="Loading Flowgrid" className="m-auto text-faint">
          <LoaderCircle aria-hidden className="size-5 animate-spin" />
          {/* Text also has the font fetched now, and not once the page is drawn in another. */}
          <span className="sr-only">Loading Flowgrid</span>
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
