import dynamic from 'next/dynamic';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { debugHandover } from '@/components/runs/debug-request';
import { useCan } from '@/components/shell/viewer-context';
import { Busy } from '@/components/ui/skeleton';
import { scheduleAutosaves } from '@/lib/features/builder/autosave';
import type { Builder } from '@/lib/features/builder/builder';
import { canvasOf } from '@/lib/features/builder/canvas';
import { isDeleted, isDirty } from '@/lib/features/builder/state';
import { createViewStore, openNode } from '@/lib/features/builder/view';
import { findNode } from '@/lib/workflow/nodes';
import { type OpenCanvas, useCanvasTools } from '@/webmcp/page/canvas';
import { BesideCanvas } from './app-preview/beside-canvas';
import { ReadOnlyBanner, type ReadOnlyReason, SaveBanner, StorageBanner } from './banners';
import { BuilderCanvas } from './builder-canvas';
import { BuilderContext, useBuilder } from './builder-context';
import { BuilderHeader } from './builder-header';
import { CanvasShortcuts } from './canvas-shortcuts';
import { runCommand, saveAndActivateCommand } from './commands';
import { OutputEditor } from './panels/data/pin-tools';
import { SidePanel } from './panels/side-panel';
import { ConflictBanner } from './saving/conflict-banner';
import { RestoreBanner } from './saving/restore-banner';
import { StrandedBanner } from './saving/stranded-banner';
import { useKeeping } from './saving/use-keeping';
import { useNews } from './saving/use-news';
import { StatusBar } from './status-bar';

const DebugReport = dynamic(async () => (await import('./debug-report')).DebugReport, {
  loading: () => <Busy />,
});

interface BuilderScreenProps {
  builder: Builder;
  /** Given, the builder shows this one version. */
  version: number | undefined;
  isBusy: boolean;
}

export function BuilderScreen({ builder, version, isBusy }: BuilderScreenProps): ReactNode {
  const [view] = useState(createViewStore);
  const mayEdit = useCan('workflow:edit');
  const isArchived = useStore(builder.store, ({ stored }) => stored?.status === 'ARCHIVED');
  const isGone = useStore(builder.store, isDeleted);
  const reason: ReadOnlyReason | false =
    (version !== undefined && 'version') ||
    (isGone && 'deleted') ||
    (isArchived && 'archived') ||
    (!mayEdit && 'role');
  const readOnly = reason !== false;
  const isStranded = useStore(builder.store, (state) => readOnly && isDirty(state));
  const open = useMemo(() => ({ builder, view, readOnly }), [builder, view, readOnly]);

  useEffect(() => scheduleAutosaves(builder.store, builder.autosave), [builder]);
  const keeper = useKeeping(builder);
  useNews(builder, version === undefined);

  const linkedId = useSearchParams().get('node');
  useEffect(() => {
    const linked = linkedId && findNode(builder.store.getState().document, linkedId);
    if (linked) openNode(view, linked.id);
  }, [builder, view, linkedId]);

  return (
    <BuilderContext value={open}>
      <div data-builder aria-busy={isBusy} className="@container/builder flex min-h-0 flex-1 flex-col">
        <BuilderHeader />
        {reason && reason !== 'version' && isStranded ? (
          <StrandedBanner reason={reason} keeper={keeper} />
        ) : reason ? (
          <ReadOnlyBanner reason={reason} />
        ) : (
          <>
            <SaveBanner />
            <ConflictBanner />
            <StorageBanner />
            {keeper && <RestoreBanner keeper={keeper} />}
          </>
        )}
        <DebugBanner />
        <div className="flex min-h-0 flex-1 @max-[620px]/builder:flex-col">
          <BesideCanvas>
            <BuilderCanvas />
          </BesideCanvas>
          <SidePanel />
        </div>
        <StatusBar />
        <OutputEditor />
        <CanvasShortcuts />
        {!readOnly && <CanvasTools />}
      </div>
    </BuilderContext>
  );
}

function CanvasTools(): ReactNode {
  const open = useBuilder();
  const canvas = useMemo(
    (): OpenCanvas => ({
      ...canvasOf(open.builder, open.view),
      test: (choice) => runCommand(open, choice),
      saveAndActivate: (environment) => saveAndActivateCommand(open, environment),
    }),
    [open],
  );
  useCanvasTools(canvas);
  // Effects run in order, so the tools are on offer by the time of this one.
  const [isOffered, setOffered] = useState(false);
  useEffect(() => setOffered(true), []);
  return !isOffered && <Busy />;
}

/** Shown when "Debug in builder" led here. */
function DebugBanner(): ReactNode {
  const { builder, readOnly } = useBuilder();
  const [request, setRequest] = useState(debugHandover.request);
  useEffect(() => {
    debugHandover.request = null;
  }, []);
  if (readOnly || !request || request.workflowId !== builder.store.getState().stored?.id) return null;
  return <DebugReport request={request} onClose={() => setRequest(null)} />;
}
