import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ApiKeysPage } from '@/components/api-keys/api-keys-page';

export const metadata: Metadata = { title: 'API keys' };

export default function Route(): ReactNode {
  return <ApiKeysPage />;
}
