// What the caller of a webhook is to hear of its run.

import type { JsonObject } from '@/lib/base/json';
import { hasEnded } from '@/lib/base/terms/statuses';
import type { Answer } from '@/lib/node-kit/answer';
import type { Catalogue } from '@/lib/node-kit/catalogue';
import type { ByRequest } from '@/lib/node-kit/define-trigger';
import type { Item } from '@/lib/node-kit/items';
import { emptyAnswer, type Outcome, Refusal, type RequestTrigger } from '@/lib/node-kit/server/trigger';
import type { Queryable } from '@/lib/platform/db/client';
import { readResult } from '../run/run-result';
import { type Progress, readProgress } from './answers';

export type Awaits = NonNullable<ByRequest['awaits']>;

export async function outcomeSoFar(
  catalogue: Catalogue,
  db: Queryable,
  runId: string,
  what: Awaits['what'],
): Promise<Outcome | undefined> {
  const progress = await readProgress(db, runId);
  if (!progress) throw new Refusal(410, 'The run has been deleted.');
  const isSettled = hasEnded(progress.status) || (what === 'respond_node' && progress.answer);
  return isSettled ? finalOutcome(progress, what, () => readResult(catalogue, db, runId)) : undefined;
}

/** For a run that has ended, or whose Respond node has spoken. */
export async function finalOutcome(
  { status, answer }: Progress,
  what: Awaits['what'],
  result: () => Promise<Item[]>,
): Promise<Outcome> {
  if (what === 'respond_node' && answer) return { stage: 'responded', answer };
  // A step's error can hold anything that the workflow handles, so the caller is not told it.
  if (status !== 'SUCCEEDED')
    throw new Refusal(
      500,
      `The workflow's run ${status === 'FAILED' ? 'failed' : 'was cancelled'}. Its page in Flowgrid has the details.`,
    );
  if (what === 'respond_node') return { stage: 'responded', answer: emptyAnswer(204) };
  return { stage: 'ended', result: await result() };
}

export function answerTo(outcome: Outcome, trigger: RequestTrigger, params: JsonObject): Answer {
  return (
    trigger.answer?.(outcome, params) ?? (outcome.stage === 'responded' ? outcome.answer : emptyAnswer(200))
  );
}
