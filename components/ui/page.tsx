import { ChevronLeft } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { LIKELY_NEXT } from '@/webmcp/page/likely-next';
import { AppLink } from './app-link';
import { Skeleton, SkeletonRows } from './skeleton';

const COLUMN = '@container mx-auto flex w-full max-w-6xl flex-col gap-5 px-4 py-5 md:px-8 md:py-7';

interface PageProps {
  title: string;
  /** The list that this page's record belongs to. */
  parent?: { title: string; href: string };
  badges?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** Its content adapts to the column's width (`@` variants), since panels beside it take room too. */
export function Page({ title, parent, badges, description, actions, children }: PageProps): ReactNode {
  useEffect(() => {
    document.title = `${title} · Flowgrid`;
  }, [title]);
  return (
    <div className={COLUMN}>
      <header className="flex flex-col gap-1">
        {parent && (
          <AppLink
            href={parent.href}
            className="-ml-1 flex w-fit items-center gap-0.5 rounded-sm pr-1 text-faint text-xs hover:text-ink"
          >
            <ChevronLeft aria-hidden className="size-3.5" /> All {parent.title}
          </AppLink>
        )}
        <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
          <div className="flex min-w-0 flex-auto flex-col gap-1">
            <div className="flex min-h-8 flex-wrap items-center gap-x-2.5 gap-y-1">
              <h1 className="wrap-anywhere font-semibold text-xl tracking-tight">{title}</h1>
              {badges}
            </div>
            {description && <p className="wrap-anywhere max-w-md text-muted">{description}</p>}
          </div>
          {actions && (
            <div {...LIKELY_NEXT} className="flex flex-wrap items-center gap-2">
              {actions}
            </div>
          )}
        </div>
      </header>
      {children}
    </div>
  );
}

export function PageSkeleton(): ReactNode {
  return (
    <div className={COLUMN}>
      <Skeleton className="my-1 h-6 w-56" />
      <div className="rounded-lg border">
        <SkeletonRows rows={6} />
      </div>
    </div>
  );
}
