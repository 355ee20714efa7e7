import { useEffect } from 'react';
import { toast } from '@/components/ui/toast';
import { captureIntent } from '@/lib/browser/intent';
import type { Builder } from '@/lib/builder/builder';
import { isDirty } from '@/lib/builder/state';
import type { AppError } from '@/lib/errors';
import { newId } from '@/lib/ids';
import { quote } from '@/lib/text';
import { onDiscard } from '@/webmcp/page/unsaved-changes';

/** Leaving asks first where the browser allows it. For a Back that it does not let a page hold, this offers to save. */
export function useRescueOffer(builder: Builder): void {
  useEffect(() => {
    const listeners = new AbortController();
    const { signal } = listeners;
    let hasTraversed = false;
    let isDiscarded = false;
    signal.onabort = onDiscard(() => (isDiscarded = true));
    addEventListener('popstate', () => (hasTraversed = true), { signal });

    // The router can unmount the builder before `popstate` reaches this listener, so wait out the event.
    return () => {
      setTimeout(async () => {
        if (hasTraversed && !isDiscarded) {
          addEventListener('beforeunload', (event) => event.preventDefault(), { signal });
          await builder.autosave();
          await offerToSave(builder);
        }
        listeners.abort();
      });
    };
  }, [builder]);
}

/** The builder outlives its page until the person has decided. */
function offerToSave(builder: Builder, failure?: AppError): Promise<void> {
  const state = builder.store.getState();
  const name = quote(state.document.name);
  return new Promise((decided) => {
    if (!isDirty(state)) return decided();
    toast(`${name} has unsaved changes`, {
      id: newId(),
      description: failure?.message,
      duration: Number.POSITIVE_INFINITY,
      onDismiss: () => decided(),
      cancel: { label: 'Discard', onClick: () => decided() },
      action: {
        label: state.conflict ? 'Overwrite' : 'Save changes',
        onClick() {
          const intent = captureIntent();
          intent
            .track(state.conflict ? builder.overwrite(intent) : builder.save(intent))
            .then(
              () => void toast.success(`Saved ${name}`),
              (error: AppError) => offerToSave(builder, error),
            )
            .then(decided);
        },
      },
    });
  });
}
