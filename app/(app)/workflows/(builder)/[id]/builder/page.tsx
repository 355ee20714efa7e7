import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Builder' };

/** The layout renders the builder. */
export default function BuilderPage(): null {
  return null;
}
