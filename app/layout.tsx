import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Providers } from '@/components/shell/providers';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'Flowgrid', template: '%s · Flowgrid' },
  description: 'Build, run and watch automated workflows, by hand or with a browser agent.',
};

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    // The theme's class is set before React hydrates.
    <html lang="en" suppressHydrationWarning>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
