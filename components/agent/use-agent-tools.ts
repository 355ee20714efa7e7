import { usePathname, useSearchParams } from 'next/navigation';
import { useTheme } from 'next-themes';
import { useEffect, useEffectEvent } from 'react';
import { useViewer } from '@/components/shell/viewer-context';
import { useNavigate } from '@/components/ui/navigation';
import { openTools } from '@/webmcp/browser/tab';
import { cancelQuestionOnLeaving } from '@/webmcp/gate/confirmation';

/** Offers the tools for as long as the caller, which is the signed-in shell, is mounted. */
export function useAgentTools(): void {
  const { webmcp, workspace } = useViewer();
  const pathname = usePathname();
  const search = useSearchParams().toString();
  const showsAddress = useEffectEvent(
    () => pathname === location.pathname && search === new URLSearchParams(location.search).toString(),
  );
  const navigate = useEffectEvent(useNavigate());
  const setTheme = useEffectEvent<(theme: string) => void>(useTheme().setTheme);

  useEffect(() => openTools({ navigate, setTheme, showsAddress }, { webmcp }), [webmcp]);

  // A question belongs to the place where it was asked.
  useEffect(() => cancelQuestionOnLeaving, [pathname, workspace.id]);
}
