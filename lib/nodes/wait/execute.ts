import type { Item } from '@/lib/engine/data';
import { StepFailure } from '@/lib/engine/step-failure';
import { quote } from '@/lib/text';
import { MAIN_PORT } from '../define-node';
import type { Executor, NodeContext, ParamsOf } from '../executor';
import { LONGEST_WAIT_SECONDS, TIMEOUT_PORT, type waitNode } from './definition';

type Context = NodeContext<ParamsOf<typeof waitNode>>;

/** The batch waits once, for the longest time that any of its items asks for. */
export const executeWait: Executor<typeof waitNode> = async (context) => {
  const { items, scope, resolveParams, wait, emit } = context;
  if (context.operation === 'callback') return waitForCallback(context);
  await wait(async () => {
    const paramsFor = await resolveParams();
    let longest = 0;
    for (const index of items.keys()) {
      const { operation, seconds, date } = paramsFor(index);
      longest = Math.max(
        longest,
        operation === 'date' ? await secondsUntil(date, scope.now, index) : seconds,
      );
    }
    return longest;
  });
  for (const [index, json] of items.entries()) emit(MAIN_PORT, json, index);
};

async function secondsUntil(date: string, now: Date, itemIndex: number): Promise<number> {
  const { DateTime } = await import('luxon');
  const time = DateTime.fromISO(date.trim().replace(' ', 'T'), { zone: 'utc' });
  const fail = (reason: string) =>
    new StepFailure(`${quote(date)} ${reason}`, {
      param: { path: 'date', label: 'Date and time' },
      itemIndex,
    });
  if (!time.isValid) throw fail('is not a date. Write it like 2027-01-31T09:00:00Z.');
  const seconds = (time.toMillis() - now.getTime()) / 1000;
  if (seconds > LONGEST_WAIT_SECONDS) throw fail('is more than 366 days away. Check the year.');
  return seconds;
}

async function waitForCallback({ items, scope, run, environment, resolveParams, park, emit }: Context) {
  const { timeLimitSeconds } = (await resolveParams())(0);
  const until = timeLimitSeconds > 0 ? new Date(scope.now.getTime() + timeLimitSeconds * 1000) : null;
  const outcome = await park(
    environment.holds?.callback({ step: run.step, url: scope.resumeUrl ?? '', until }),
  );
  if (outcome.timedOut) {
    for (const [index, json] of items.entries()) emit(TIMEOUT_PORT, json, index);
    return;
  }
  const from = items.length === 1 ? 0 : undefined;
  for (const { json, files = {} } of outcome.value as unknown as Item[]) emit(MAIN_PORT, json, from, files);
}
