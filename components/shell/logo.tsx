import type { ReactNode } from 'react';

export function Logo({ className = 'size-6' }: { className?: string }): ReactNode {
  return (
    <svg aria-hidden="true" viewBox="0 0 32 32" className={`shrink-0 ${className}`}>
      <rect width="32" height="32" rx="8" fill="#4f46e5" />
      <path d="M10.5 21.5v-7a4 4 0 0 1 4-4h7M10.5 21.5h11" fill="none" stroke="#fff9" strokeWidth="2" />
      <g fill="#fff">
        <rect x="7" y="18" width="7" height="7" rx="2" />
        <rect x="18" y="7" width="7" height="7" rx="2" />
        <rect x="18" y="18" width="7" height="7" rx="3.5" />
      </g>
    </svg>
  );
}
