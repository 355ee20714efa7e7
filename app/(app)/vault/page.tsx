import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { VaultPage } from '@/components/vault/vault-page';

export const metadata: Metadata = { title: 'Vault' };

export default function Route(): ReactNode {
  return <VaultPage />;
}
