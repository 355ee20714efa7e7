import { AppError } from '@/lib/base/errors';
import { sameJson } from '@/lib/base/json';
import type { Intent } from '@/lib/browser/intent';
import type { Deadline } from './deadline';
import type { Call } from './define-tool';
import type { Proposal } from './gate/proposal';
import type { Host, ToolChannel } from './host';

const changedMeanwhile = (): AppError =>
  new AppError(
    'CONFLICT',
    'It changed while the person was being asked, so nothing was done. Look again, then retry.',
  );

/** Holds one call's approval. It covers that call alone, each of its writes once, and ends with it. */
export function openCall<Channel extends ToolChannel>(
  host: Host<Channel>,
  channel: Channel,
  deadline: Deadline,
  report: Call['report'],
): Call {
  const { signal } = deadline;
  const pendingWork: Promise<unknown>[] = [];
  let sentSinceApproval: Set<string> | null = null;

  async function confirm<Proposed extends Proposal>(
    propose: () => Proposed | Promise<Proposed>,
  ): Promise<Proposed> {
    const shown = await propose();
    await deadline.excluding(host.ask(shown, channel, signal));
    let current: Proposed;
    try {
      current = await propose();
    } catch (error) {
      throw error instanceof AppError && error.code === 'NOT_FOUND' ? changedMeanwhile() : error;
    }
    if (!sameJson(shown, current)) throw changedMeanwhile();
    signal.throwIfAborted();
    sentSinceApproval = new Set();
    return current;
  }

  const intent: Intent = {
    channel,
    // The gate's second layer: a control that was wrongly declared safe still ends up here.
    async authorize(operation) {
      signal.throwIfAborted();
      if (!sentSinceApproval || sentSinceApproval.has(operation))
        await confirm(() => host.proposeWrite(operation));
      sentSinceApproval?.add(operation);
    },
    track(work) {
      pendingWork.push(work);
      return work;
    },
    awaitPerson: (ask) => deadline.excluding(ask(signal)),
  };

  return {
    signal,
    intent,
    confirm,
    report,
    conceal: host.conceal,
    query: (operation, variables) => host.query(operation, variables, signal),
    mutate: (operation, variables) => host.mutate(operation, variables, intent),
    async finishWork() {
      while (pendingWork.length > 0) await Promise.all(pendingWork.splice(0));
    },
  };
}
