import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { HomePage } from '@/components/home/home-page';

export const metadata: Metadata = { title: 'Home' };

export default function Route(): ReactNode {
  return <HomePage />;
}
