import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'New workflow' };

/** The layout renders the builder. */
export default function NewWorkflowPage(): null {
  return null;
}
