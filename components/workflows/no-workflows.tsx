import { Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCan } from '@/components/shell/viewer-context';
import { LinkButton } from '@/components/ui/app-link';
import { EmptyState } from '@/components/ui/empty-state';
import { pathTo } from '@/lib/pages';

export function NoWorkflows(): ReactNode {
  const canEdit = useCan('workflow:edit');
  return (
    <EmptyState
      icon={Workflow}
      title="No workflows yet"
      description={
        canEdit
          ? 'Build one by hand, or have a browser agent build it while you watch.'
          : 'They show here once an editor has saved one.'
      }
      action={canEdit && <LinkButton href={pathTo('new-workflow')}>Build the first one</LinkButton>}
    />
  );
}
