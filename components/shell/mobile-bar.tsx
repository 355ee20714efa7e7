import { MenuIcon, X } from 'lucide-react';
import { Dialog as Drawer } from 'radix-ui';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Logo } from './logo';
import { Sidebar } from './sidebar';
import { useViewer } from './viewer-context';

/** On a narrow screen the sidebar becomes a drawer behind this bar. */
export function MobileBar(): ReactNode {
  const { workspace } = useViewer();
  return (
    <header className="flex h-12 shrink-0 items-center gap-2 border-b bg-canvas px-2 md:hidden">
      <Drawer.Root>
        <Drawer.Trigger asChild>
          <Button variant="ghost" square aria-label="Open navigation" agent="safe">
            <MenuIcon />
          </Button>
        </Drawer.Trigger>
        <Drawer.Portal>
          <Drawer.Overlay className="fixed inset-0 z-40 animate-appear bg-scrim" />
          <Drawer.Content
            aria-describedby={undefined}
            className="fixed inset-y-0 left-0 z-40 w-64 animate-appear border-r bg-canvas shadow-xl outline-none"
          >
            <Drawer.Title className="sr-only">Navigation</Drawer.Title>
            <div className="absolute top-2 right-2">
              <Drawer.Close asChild>
                <Button variant="ghost" square aria-label="Close navigation" agent="safe">
                  <X />
                </Button>
              </Drawer.Close>
            </div>
            <Sidebar />
          </Drawer.Content>
        </Drawer.Portal>
      </Drawer.Root>
      <Logo className="size-5" />
      <span className="truncate font-medium">{workspace.name}</span>
    </header>
  );
}
