// Listening for one request at a Webhook node's test URL.

import { useEffect } from 'react';
import { toast } from '@/components/ui/toast';
import { mutate, query } from '@/graphql/client';
import { CheckTest } from '@/graphql/operations/run-control';
import { ListenForTestEvent, StopListening, TestListenerState } from '@/graphql/operations/triggers';
import { useGraphql } from '@/graphql/use-query';
import { catalogue } from '@/lib/catalogue/catalogue';
import { problemsInTest } from '@/lib/workflow/test-plan';
import { requireWebhook } from '@/lib/workflow/triggers';
import type { Command } from '@/webmcp/page/canvas';
import { proposeListen } from '@/webmcp/proposals/canvas';
import { fact } from '@/webmcp/proposals/facts';
import { requireRunAllowance } from '@/webmcp/proposals/stored';
import { type OpenBuilder, useBuilder, useView } from './builder-context';
import { requireComplete } from './commands';

const POLL_MS = 700;

export function listenCommand(open: OpenBuilder, nodeId: string): Command {
  const { builder, view } = open;
  return {
    async agent() {
      await requireRunAllowance(query);
      const { stored, document } = builder.store.getState();
      const { environment } = view.getState();
      const proposal = proposeListen(document, nodeId, environment);
      await query(CheckTest, { document, environment });
      return stored ? proposal : { ...proposal, action: `save a new workflow and ${proposal.action}` };
    },

    async onAction(intent) {
      const { stored, document } = requireComplete(open, (document) => problemsInTest(catalogue, document));
      const { path } = requireWebhook(catalogue, document, nodeId);
      const { id } = stored ?? (await builder.save(intent));
      const { environment } = view.getState();
      const armed = await mutate(ListenForTestEvent, { id, document, nodeId, environment }, intent, {
        refresh: false,
      });
      view.setState({ listener: { id: armed.listenForTestEvent.id, nodeId, path }, runId: null });
    },
  };
}

export function stopListeningCommand({ builder, view }: OpenBuilder): Command {
  return {
    agent: () => ({
      action: 'stop listening for a test event',
      record: { kind: 'Workflow', name: builder.store.getState().document.name },
      facts: [fact('Effect', 'The test URL stops taking requests.')],
    }),

    async onAction(intent) {
      const id = builder.store.getState().stored?.id;
      if (id) await mutate(StopListening, { id }, intent, { refresh: false });
      view.setState({ listener: null });
    },
  };
}

/** Tells whether the builder is listening, and puts the test run on the canvas once its request has come. */
export function useListening(): boolean {
  const { view } = useBuilder();
  const id = useView(({ listener }) => listener?.id);
  const { data, error } = useGraphql(
    TestListenerState,
    { id: id ?? '' },
    // The request is usually sent from another window, while this one is hidden.
    { enabled: id !== undefined, refetchInterval: POLL_MS, refetchIntervalInBackground: true },
  );
  const runId = data?.testListener.runId;
  const hasExpired = data?.testListener.isListening === false;
  const isGone = error?.code === 'NOT_FOUND';
  useEffect(() => {
    if (runId) view.setState({ listener: null, runId });
    else if (hasExpired || isGone) {
      view.setState({ listener: null });
      if (hasExpired) toast.error('No request reached the test URL in time. Listen again, then send it.');
    }
  }, [view, runId, hasExpired, isGone]);
  return id !== undefined;
}
