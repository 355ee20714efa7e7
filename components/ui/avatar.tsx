import clsx from 'clsx';
import type { ReactNode } from 'react';

/** Decoration: its initial is drawn by CSS, so it never joins the text beside it. */
export function Avatar({ name, square }: { name: string; square?: boolean }): ReactNode {
  const [initial] = name.trim();
  return (
    <span
      aria-hidden
      data-initial={initial}
      className={clsx(
        'flex size-6 shrink-0 items-center justify-center font-semibold text-[11px] uppercase before:content-[attr(data-initial)]',
        square
          ? 'rounded-md bg-accent-soft text-accent'
          : 'rounded-full border border-line-strong bg-subtle text-muted',
      )}
    />
  );
}
