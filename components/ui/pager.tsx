import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '@/lib/text';
import { IconButton } from './button';

interface PagerProps {
  /** What is counted, in the singular. */
  noun: string;
  /** From 1. */
  page: number;
  pageSize: number;
  total: number;
  onPageChange(page: number): void;
}

export function Pager({ noun, page, pageSize, total, onPageChange }: PagerProps): ReactNode {
  const isPaged = total > pageSize;
  const range = `${(page - 1) * pageSize + 1}–${Math.min(page * pageSize, total)} of `;
  return (
    <div className="flex h-10 shrink-0 items-center gap-1 border-t pr-2 pl-4">
      <p role="status" className="mr-auto text-faint text-xs tabular-nums">
        {isPaged && range}
        {plural(total, noun)}
      </p>
      {isPaged && (
        <>
          <IconButton
            label={`Previous ${noun}s`}
            size="sm"
            agent="safe"
            disabled={page <= 1}
            onAction={() => onPageChange(page - 1)}
          >
            <ChevronLeft />
          </IconButton>
          <IconButton
            label={`Next ${noun}s`}
            size="sm"
            agent="safe"
            disabled={page * pageSize >= total}
            onAction={() => onPageChange(page + 1)}
          >
            <ChevronRight />
          </IconButton>
        </>
      )}
    </div>
  );
}
