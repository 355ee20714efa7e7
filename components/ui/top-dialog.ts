// For a native modal <dialog> that opens above a menu or another dialog, and must leave that as it is.

export const TOP_DIALOG_CLASS =
  'pointer-events-auto mx-auto mt-[12vh] max-h-[76vh] w-[calc(100%-2rem)] max-w-lg animate-appear flex-col rounded-xl border border-line-strong bg-raised text-ink shadow-xl backdrop:bg-scrim open:flex';

const WITHHELD_EVENTS = [
  'click',
  'pointerdown',
  'pointerup',
  'focusin',
  'focusout',
  'keydown',
  'wheel',
  'touchmove',
];

/** Menus, dialogs and shortcuts underneath listen on the document. Until `signal`, only `listener` hears these. */
export function withholdEvents(listener: (event: Event) => void, signal: AbortSignal): void {
  function hear(event: Event): void {
    event.stopPropagation();
    listener(event);
  }
  for (const type of WITHHELD_EVENTS) window.addEventListener(type, hear, { capture: true, signal });
}
