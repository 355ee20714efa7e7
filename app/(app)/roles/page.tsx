import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { RolesPage } from '@/components/roles/roles-page';

export const metadata: Metadata = { title: 'Roles' };

export default function Route(): ReactNode {
  return <RolesPage />;
}
