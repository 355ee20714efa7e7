import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { EmbeddedGraph } from '@/components/canvas/embedded-graph';

// The address is the secret.
export const metadata: Metadata = {
  title: 'Shared workflow',
  robots: { index: false },
  referrer: 'no-referrer',
};

export default async function EmbedPage({
  params,
}: {
  params: Promise<{ token: string }>;
}): Promise<ReactNode> {
  const { token } = await params;
  return (
    <main className="flex h-dvh flex-col bg-surface">
      <EmbeddedGraph token={token} />
    </main>
  );
}
