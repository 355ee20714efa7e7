import type { ReactNode } from 'react';

export function Avatar({ name, square }: { name: string; square?: boolean }): ReactNode {
  const [initial] = name.trim();
  return (
    <span
      aria-hidden
      className={`flex size-6 shrink-0 items-center justify-center font-semibold text-[11px] uppercase ${square ? 'rounded-md bg-accent-soft text-accent' : 'rounded-full border border-line-strong bg-subtle text-muted'}`}
    >
      {initial}
    </span>
  );
}
