import { useEffect } from 'react';
import { hasUnsavedChanges } from '@/webmcp/page/unsaved-changes';

const CONFIRMED = 'confirmed';

/**
 * Holds back the ways of leaving that no link of ours is behind: closing or reloading the tab and, in
 * browsers with the Navigation API, Back and Forward.
 */
export function useLeaveGuard(mayLeave: () => Promise<boolean>): void {
  useEffect(() => {
    function warn(event: BeforeUnloadEvent): void {
      if (hasUnsavedChanges()) event.preventDefault();
    }
    async function ask(event: NavigateEvent): Promise<void> {
      const { navigationType, cancelable, info, destination } = event;
      if (navigationType !== 'traverse' || !cancelable || info === CONFIRMED || !hasUnsavedChanges()) return;
      event.preventDefault();
      if (await mayLeave()) navigation.traverseTo(destination.key, { info: CONFIRMED });
    }
    const mounted = new AbortController();
    window.addEventListener('beforeunload', warn, { signal: mounted.signal });
    window.navigation?.addEventListener('navigate', ask, { signal: mounted.signal });
    return () => mounted.abort();
  }, [mayLeave]);
}
