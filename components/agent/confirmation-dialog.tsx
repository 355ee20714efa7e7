import { Bot } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { useStore } from 'zustand';
import { stopAssistant } from '@/components/assistant/launch';
import { buttonClass } from '@/components/ui/button';
import { TOP_DIALOG_CLASS, withholdEvents } from '@/components/ui/top-dialog';
import { ARMING_DELAY_MS, openQuestion, type Question } from '@/webmcp/gate/confirmation';
import { EXCLUDED } from '@/webmcp/gate/control-policy';
import type { Proposal } from '@/webmcp/gate/proposal';
import { isTextEntry } from '@/webmcp/gate/shortcuts';
import type { AgentChannel } from '@/webmcp/host';

const ASKERS: Record<AgentChannel, string> = { BROWSER_AGENT: 'A browser agent', ASSISTANT: 'The assistant' };

export function ConfirmationDialog(): ReactNode {
  const question = useStore(openQuestion);
  return question && createPortal(<OpenDialog key={question.id} question={question} />, document.body);
}

function OpenDialog({ question }: { question: Question }): ReactNode {
  const { proposal, channel } = question;
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const denyButton = useRef<HTMLButtonElement>(null);
  const stopButton = useRef<HTMLButtonElement>(null);
  const allowButton = useRef<HTMLButtonElement>(null);
  const [isArmed, setArmed] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const focusedBefore = document.activeElement;
    let shownAt = 0;
    let arming: ReturnType<typeof setTimeout>;

    // Again when the tab comes to the front: until then, nobody has seen it.
    function startArming(): void {
      shownAt = performance.now();
      setArmed(false);
      clearTimeout(arming);
      arming = setTimeout(() => setArmed(true), ARMING_DELAY_MS + 20);
    }
    function answer(event: Event): void {
      const isClick = event.type === 'click';
      if (isClick && event.target === allowButton.current) question.allow(event, shownAt);
      if (isClick && event.target === denyButton.current) question.cancel('The person denied it.');
      if (isClick && event.target === stopButton.current) stopAssistant();
      if (event instanceof KeyboardEvent && event.key === 'Escape') question.cancel('The person denied it.');
    }

    withholdEvents(answer, signal);
    document.addEventListener('visibilitychange', startArming, { signal });
    dialog.current?.showModal();
    denyButton.current?.focus();
    startArming();
    return () => {
      listening.abort();
      clearTimeout(arming);
      // Only to a field: on a button, the key that answered might be pressed once too often.
      if (focusedBefore instanceof HTMLElement && isTextEntry(focusedBefore))
        focusedBefore.focus({ preventScroll: true });
    };
  }, [question]);

  return (
    <dialog
      ref={dialog}
      role="alertdialog"
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-facts`}
      {...EXCLUDED}
      onClose={() => question.cancel('The person denied it.')}
      className={TOP_DIALOG_CLASS}
    >
      <header className="flex items-center gap-3 p-5 pb-4">
        <div className="flex size-9 shrink-0 items-center justify-center rounded-lg bg-accent-soft text-accent">
          <Bot aria-hidden className="size-5" />
        </div>
        <h2 id={`${id}-title`} className="wrap-anywhere font-semibold text-base">
          {ASKERS[channel]} wants to {proposal.action}
        </h2>
      </header>
      <Facts id={`${id}-facts`} proposal={proposal} />
      <footer className="flex flex-wrap items-center justify-end gap-2 p-5 pt-4">
        <p className="flex-1 basis-28 text-balance text-faint text-xs">
          Nothing happens unless you allow it.
        </p>
        {/* The panel's own button is out of reach behind this dialog. */}
        {channel === 'ASSISTANT' && (
          <button ref={stopButton} type="button" className={buttonClass({ variant: 'ghost' })}>
            Stop the assistant
          </button>
        )}
        <button ref={denyButton} type="button" className={buttonClass({ variant: 'secondary' })}>
          Deny
        </button>
        <button
          ref={allowButton}
          type="button"
          aria-disabled={!isArmed}
          className={`${buttonClass({ variant: 'primary' })} aria-disabled:cursor-default aria-disabled:opacity-50`}
        >
          Allow
        </button>
      </footer>
    </dialog>
  );
}

export function Facts({ id, proposal: { record, facts } }: { id: string; proposal: Proposal }): ReactNode {
  const rows = record ? [{ label: record.kind, lines: [record.name] }, ...facts] : facts;
  return (
    <dl id={id} className="mx-5 min-h-0 divide-y overflow-y-auto rounded-lg border bg-surface empty:hidden">
      {rows.map(({ label, lines }) => (
        <div key={label} className="flex gap-3 px-3 py-2">
          <dt className="w-28 shrink-0 text-muted">{label}</dt>
          <dd className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-1.5 whitespace-pre-wrap">
            {[...new Set(lines)].map((line) => (
              <p key={line} className="pl-3 -indent-3">
                {line}
              </p>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
