import { type ReactNode, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { AppError } from '@/lib/base/errors';
import { passkeyQuestion } from '@/lib/browser/passkey-question';

/** Shows the passkey dialog on any page, and loads it only once a write needs it. */
export function PasskeySlot(): ReactNode {
  const question = useStore(passkeyQuestion);
  const [loaded, setLoaded] = useState<typeof import('./passkey-dialog')>();
  useEffect(() => {
    if (!question) return;
    import('./passkey-dialog').then(setLoaded, () =>
      question.fail(new AppError('FAILED', 'Flowgrid cannot be reached, so nothing was done. Try again.')),
    );
  }, [question]);
  return question && loaded && <loaded.PasskeyDialog key={question.request.challenge} question={question} />;
}
