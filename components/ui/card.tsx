import clsx from 'clsx';
import { type ComponentProps, type ReactNode, useId } from 'react';
import { AppLink } from './app-link';

export const CARD_CLASS = 'min-w-0 overflow-hidden rounded-lg border bg-surface shadow-xs';

interface CardProps extends Omit<ComponentProps<'section'>, 'title'> {
  title: string;
  description?: string;
  /** Sits at the end of the title's row. */
  aside?: ReactNode;
}

export function Card({ title, description, aside, className, children, ...props }: CardProps): ReactNode {
  const titleId = useId();
  return (
    <section aria-labelledby={titleId} {...props} className={clsx(CARD_CLASS, className)}>
      <div className="flex min-h-11 items-center justify-between gap-4 border-b px-4 py-2">
        <div className={clsx('min-w-0', description && 'py-1')}>
          <h2 id={titleId} className="truncate font-semibold">
            {title}
          </h2>
          {description && <p className="text-faint text-xs">{description}</p>}
        </div>
        {aside && <div className="flex shrink-0 items-center gap-2 text-faint text-xs">{aside}</div>}
      </div>
      {children}
    </section>
  );
}

/** Leads from a card's few rows to the whole list. */
export function ViewAll({ href, what }: { href: string; what: string }): ReactNode {
  return (
    <AppLink href={href} aria-label={`View all ${what}`} className="rounded-sm font-medium hover:text-ink">
      View all
    </AppLink>
  );
}
