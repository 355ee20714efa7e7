import { Fingerprint } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { Facts } from '@/components/agent/confirmation-dialog';
import { Alert } from '@/components/ui/alert';
import { buttonClass } from '@/components/ui/button';
import { TOP_DIALOG_CLASS, withholdEvents } from '@/components/ui/top-dialog';
import { AppError } from '@/lib/base/errors';
import { CHALLENGE_LIFETIME_MS } from '@/lib/base/terms/passkeys';
import type { PasskeyQuestion } from '@/lib/browser/passkey-question';
import { answerChallenge, closePrompt, obstacleHere } from '@/lib/browser/webauthn';
import { ANSWER_TIME_LIMIT_MS } from '@/webmcp/gate/confirmation';
import { EXCLUDED } from '@/webmcp/gate/control-policy';

/** Any click may press its button: all that does is open the browser's prompt, which no mouse can answer. */
export function PasskeyDialog({ question }: { question: PasskeyQuestion }): ReactNode {
  const { action, facts, reason, origin } = question.request;
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const cancelButton = useRef<HTMLButtonElement>(null);
  const signButton = useRef<HTMLButtonElement>(null);
  const [failure, setFailure] = useState<string>();
  const [isWaiting, setWaiting] = useState(false);
  const obstacle = obstacleHere(origin);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const isOwn = question.channel === 'PERSON';
    const focusedBefore = document.activeElement;
    const cancel = (why: string) => question.fail(new AppError('CANCELLED', `${why} Nothing was done.`));
    const decline = () => cancel('The person did not give their passkey.');
    let isPrompting = false;

    async function sign(): Promise<void> {
      isPrompting = true;
      setWaiting(true);
      setFailure(undefined);
      await answerChallenge(question.request).then(question.answer, ({ message }) => setFailure(message));
      isPrompting = false;
      setWaiting(false);
    }

    withholdEvents((event) => {
      // The rest of a double click, or a held key, was meant for the control that raised this.
      const isSlip =
        event instanceof KeyboardEvent ? event.repeat : event instanceof UIEvent && event.detail > 1;
      if (isSlip) return event.preventDefault();
      if (event instanceof KeyboardEvent && event.key === 'Escape') decline();
      if (event.type !== 'click') return;
      if (event.target === cancelButton.current) decline();
      if (event.target === signButton.current && !isPrompting) void sign();
    }, signal);
    dialog.current?.addEventListener('close', decline, { signal });
    window.addEventListener('popstate', () => cancel('The person left the page.'), { signal });
    const silence = setTimeout(
      () =>
        isOwn
          ? question.fail(new AppError('NEEDS_USER', 'No passkey was given in time, so nothing was done.'))
          : cancel('The person did not give their passkey in time.'),
      isOwn ? CHALLENGE_LIFETIME_MS : ANSWER_TIME_LIMIT_MS,
    );
    dialog.current?.showModal();
    signButton.current?.focus();

    return () => {
      listening.abort();
      clearTimeout(silence);
      if (isPrompting) closePrompt();
      if (isOwn && focusedBefore instanceof HTMLElement) focusedBefore.focus({ preventScroll: true });
    };
  }, [question]);

  const problem = obstacle ?? failure;
  return createPortal(
    <dialog
      ref={dialog}
      role="alertdialog"
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-reason ${id}-facts`}
      {...EXCLUDED}
      className={TOP_DIALOG_CLASS}
    >
      <header className="flex items-start gap-3 p-5 pb-4">
        <div className="flex size-9 shrink-0 items-center justify-center rounded-lg bg-accent-soft text-accent">
          <Fingerprint aria-hidden className="size-5" />
        </div>
        <div className="wrap-anywhere min-w-0">
          <h2 id={`${id}-title`} className="font-semibold text-base">
            Use your passkey to {action}
          </h2>
          <p id={`${id}-reason`} className="text-muted">
            {reason}
          </p>
        </div>
      </header>
      <Facts
        id={`${id}-facts`}
        proposal={{ action, facts: facts.map(([label, text]) => ({ label, lines: [text] })) }}
      />
      {problem && (
        <Alert tone="warning" className={facts.length > 0 ? 'mx-5 mt-3' : 'mx-5'}>
          {problem}
        </Alert>
      )}
      <footer className="flex flex-wrap items-center justify-end gap-2 p-5 pt-4">
        <p role="status" className="flex-1 basis-28 text-balance text-faint text-xs">
          {isWaiting ? 'Waiting for your passkey…' : 'It counts once, for this change alone.'}
        </p>
        <button ref={cancelButton} type="button" className={buttonClass({ variant: 'secondary' })}>
          Cancel
        </button>
        <button
          ref={signButton}
          type="button"
          disabled={obstacle !== undefined}
          aria-disabled={isWaiting}
          className={`${buttonClass({ variant: 'primary' })} aria-disabled:cursor-default aria-disabled:opacity-50`}
        >
          Use passkey
        </button>
      </footer>
    </dialog>,
    document.body,
  );
}
