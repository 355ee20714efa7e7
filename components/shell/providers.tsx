'use client';

import { QueryClientProvider } from '@tanstack/react-query';
import { ThemeProvider } from 'next-themes';
import { Tooltip } from 'radix-ui';
import { type ReactNode, useEffect } from 'react';
import { OnePerson } from '@/components/auth/one-person';
import { PasskeySlot } from '@/components/second-factors/passkey-slot';
import { NavigationProvider } from '@/components/ui/navigation';
import { Toaster } from '@/components/ui/toast';
import { queryClient } from '@/graphql/client';
import { guardAgainstSlips } from '@/lib/browser/slips';

/** next-themes can do this too, but with a style sheet that has the whole page restyled just after it is first drawn. */
function switchThemesAtOnce(): () => void {
  const themeChanges = new MutationObserver(() => {
    for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
  });
  themeChanges.observe(document.documentElement, { attributeFilter: ['class'] });
  return () => themeChanges.disconnect();
}

export function Providers({ nonce, children }: { nonce?: string; children: ReactNode }): ReactNode {
  useEffect(guardAgainstSlips, []);
  useEffect(switchThemesAtOnce, []);
  return (
    <QueryClientProvider client={queryClient}>
      <ThemeProvider attribute="class" nonce={nonce}>
        <Tooltip.Provider delayDuration={400} disableHoverableContent>
          <OnePerson>
            <NavigationProvider>{children}</NavigationProvider>
            <PasskeySlot />
            <Toaster />
          </OnePerson>
        </Tooltip.Provider>
      </ThemeProvider>
    </QueryClientProvider>
  );
}
