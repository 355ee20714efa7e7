import { type ReactNode, Suspense } from 'react';

export default function AuthLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="relative isolate flex min-h-dvh items-center justify-center p-4">
      <div className="mask-radial-from-10% mask-radial-to-75% absolute inset-0 -z-10 bg-[radial-gradient(var(--color-line-strong)_1px,transparent_1px)] bg-size-[20px_20px]" />
      <Suspense>{children}</Suspense>
    </main>
  );
}
