import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  description?: ReactNode;
  action?: ReactNode;
  /** It stands for the whole page, so its title is the page's heading. */
  page?: boolean;
  role?: 'alert' | 'status';
}

export function EmptyState({
  icon: Icon,
  title,
  description,
  action,
  page,
  role = 'status',
}: EmptyStateProps): ReactNode {
  const Title = page ? 'h1' : 'p';
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-4 px-6 py-10 text-center">
      <div className="flex size-10 items-center justify-center rounded-lg border bg-canvas text-muted shadow-xs">
        <Icon aria-hidden className="size-5" />
      </div>
      <div role={role} className="wrap-anywhere flex max-w-sm flex-col gap-1">
        <Title className={page ? 'font-semibold text-base' : 'font-medium'}>{title}</Title>
        {description && <p className="text-pretty text-muted">{description}</p>}
      </div>
      {action}
    </div>
  );
}
