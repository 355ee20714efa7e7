import { type ReactNode, Suspense, useState } from 'react';
import { Alert } from '@/components/ui/alert';
import { Button, buttonClass } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { onDemand } from '@/components/ui/on-demand';
import { queryClient } from '@/graphql/client';
import { SignInOptions } from '@/graphql/operations/account';
import { useGraphql } from '@/graphql/use-query';
import { useViewer } from './viewer-context';

const SignInForm = onDemand(async () => (await import('@/components/auth/sign-in-form')).SignInForm);

/** Signs the same person in again, in place, so that the page keeps its unsaved work. */
export function ExpiredSignIn(): ReactNode {
  const { email } = useViewer();
  const [isOpen, setOpen] = useState(false);
  const ssoName = useGraphql(SignInOptions, {}).data?.signInOptions.ssoName;
  return (
    <div className="shrink-0 border-b p-2">
      <Alert
        tone="warning"
        action={
          <Button size="sm" agent="needs-user" onAction={() => setOpen(true)}>
            Sign in again
          </Button>
        }
      >
        Your sign-in has expired. This page and your changes stay as they are.
      </Alert>
      <Dialog excluded open={isOpen} onClose={() => setOpen(false)} title="Sign in again">
        <Suspense>
          <SignInForm knownEmail={email} onSignedIn={() => queryClient.invalidateQueries()} />
        </Suspense>
        {ssoName && (
          // The trip to the provider would take this page, and its unsaved work, with it.
          <a href="/sign-in" target="_blank" rel="noopener" className={buttonClass({ size: 'lg' })}>
            Use {ssoName} in a new tab
          </a>
        )}
      </Dialog>
    </div>
  );
}
