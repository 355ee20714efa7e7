import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';
import { EmptyState } from './empty-state';

export function NoMatches({ title, onClear }: { title: string; onClear(): void }): ReactNode {
  return (
    <EmptyState
      icon={SearchX}
      title={title}
      description="Change the filters, or clear them to start over."
      action={
        <Button agent="safe" onAction={onClear}>
          Clear filters
        </Button>
      }
    />
  );
}
