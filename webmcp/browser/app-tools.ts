// Keeps the tools of the open app in step with its page.
import { useEffect } from 'react';
import { query, queryClient } from '@/graphql/client';
import { OneApp } from '@/graphql/operations/apps';
import { AppError } from '@/lib/base/errors';
import { stringifyJson } from '@/lib/base/json';
import type { Tool } from '../define-tool';
import { mountedApp, type OpenApp } from '../page/app';
import { authorsTool } from '../tools/authors-tool';
import { appOverview, publishedAppToolsFor } from '../tools/published-app';
import { offerAppTools, publish } from './tab';

/** Offers an app's tools for as long as the caller is mounted. Pass null while agents are off, and keep `app` stable. */
export function useAppTools(app: OpenApp | null): void {
  useEffect(() => {
    if (!app) return;
    mountedApp.setState(app, true);
    const withdraw = offerAppTools({
      introduce: () => appOverview(app.read()),
      tools: toolsOf(app),
      admit: (signal) => requireAgentsOn(app, signal),
    });
    const stopWatching = watchPage(app, publish);
    return () => {
      stopWatching();
      mountedApp.setState((current) => (current === app ? null : current), true);
      withdraw();
    };
  }, [app]);
}

/** A tool stays the same object while agents would see no difference, and so is not registered again. */
function toolsOf(app: OpenApp): () => Tool[] {
  let offered = new Map<string, Tool>();
  return () => {
    const state = app.read();
    const own = state.view.tools.map((tool) => authorsTool(state.slug, tool));
    offered = new Map(
      [...publishedAppToolsFor(state), ...own].map((tool) => {
        const key = stringifyJson([tool.name, tool.title, tool.description, tool.effect, tool.pageSchema]);
        return [key, offered.get(key) ?? tool];
      }),
    );
    return [...offered.values()];
  };
}

function watchPage(app: OpenApp, onChange: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  // After React has drawn the change, or the state and the page would each cause a registration.
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(onChange);
  };
  const observer = new MutationObserver(soon);
  const attributeFilter = ['data-webmcp', 'hidden', 'disabled', 'style'];
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter });
  const unsubscribe = app.subscribe(soon);
  return () => {
    clearTimeout(timer);
    observer.disconnect();
    unsubscribe();
  };
}

/** The switch may have been turned off in another tab, which this page has yet to hear of. */
async function requireAgentsOn(open: OpenApp, signal: AbortSignal): Promise<void> {
  const { app } = await query(OneApp, { slug: open.read().slug }, signal);
  if (app.agentsEnabled) return;
  await queryClient.invalidateQueries();
  throw new AppError('NEEDS_USER', 'Agents have been turned off for this app.');
}
