// When the server refuses a write for want of a passkey, asks the person for it and sends the write again.
import { createStore } from 'zustand/vanilla';
import { AppError } from '@/lib/base/errors';
import { PASSKEY_HEADER } from '@/lib/base/terms/headers';
import type { PasskeyRequest } from '@/lib/base/terms/passkeys';
import type { Channel } from '@/lib/base/terms/statuses';
import type { Attempt } from './delivery';
import type { Intent } from './intent';

export interface PasskeyQuestion {
  request: PasskeyRequest;
  channel: Channel;
  answer(assertion: string): void;
  fail(error: AppError): void;
}

export const passkeyQuestion = createStore<PasskeyQuestion | null>(() => null);

/** No assertion is sent twice: after a lost answer, the server has either a receipt or a new challenge. */
export function withPasskey<Result>(
  intent: Intent,
  attemptWith: (headers: Record<string, string>) => Attempt<Result>,
): Attempt<Result> {
  return (...attempt) =>
    attemptWith({})(...attempt).catch(async (error) => {
      const request = error instanceof AppError && error.needs?.passkey;
      if (!request) throw error;
      const assertion = await intent.awaitPerson((signal) => ask(request, intent.channel, signal));
      return attemptWith({ [PASSKEY_HEADER]: assertion })(...attempt);
    });
}

function ask(request: PasskeyRequest, channel: Channel, signal?: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    const ended = () => new AppError('CANCELLED', 'The call ended before the passkey was given.');
    if (signal?.aborted) throw ended();
    if (passkeyQuestion.getState())
      throw new AppError('CONFLICT', 'Another change is waiting for the passkey.', { retryable: true });
    function close(settle: () => void): void {
      if (passkeyQuestion.getState() !== question) return;
      passkeyQuestion.setState(null, true);
      settle();
    }
    const question: PasskeyQuestion = {
      request,
      channel,
      answer: (assertion) => close(() => resolve(assertion)),
      fail: (error) => close(() => reject(error)),
    };
    signal?.addEventListener('abort', () => question.fail(ended()));
    passkeyQuestion.setState(question, true);
  });
}
