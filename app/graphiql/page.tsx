import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { GraphiqlPage } from '@/components/api-keys/graphiql-page';

export const metadata: Metadata = { title: 'GraphiQL' };

export default function Route(): ReactNode {
  return <GraphiqlPage />;
}
