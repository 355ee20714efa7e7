// How a run went, as every tool that reads or starts one says it.

import { RunFailedStep } from '@/graphql/operations/inspector';
import { RunState } from '@/graphql/operations/run-control';
import { wideIntegersAsText } from '@/lib/base/json';
import { DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import type { Data } from '@/lib/base/terms/tools';
import { plural, shorten } from '@/lib/base/text';
import { concealIn } from '@/lib/node-kit/secrets/conceal';
import type { Call } from '../define-tool';
import { FITTED_FIELDS_BUDGET, shareRoom, sizeOf } from '../fit';
import type { Answer } from '../result';
import { pollRun } from './poll-run';

/** The error gives way only when it would leave the details less than this. */
const LEAST_FOR_DETAILS = 80;

interface Options {
  waitSeconds?: number;
  /** The caller's own fields, for which room is kept. They win over those of the run. */
  beside?: Data;
  /** Leaves `failedStep` its node and error alone, for a result that has something else to show. */
  isBrief?: boolean;
  /** Hears the name of the run's workflow. */
  onName?(name: string): void;
}

/** Says nothing of a live run in production. */
export function circumstances({ isTest, environment }: { isTest: boolean; environment: string }): Data {
  return {
    isTest: isTest || undefined,
    environment: environment === DEFAULT_ENVIRONMENT ? undefined : environment,
  };
}

export function briefFailure(failure: { nodeName: string | null; message: string } | null): Data | null {
  return failure && { node: failure.nodeName, error: failure.message };
}

/** Waits for the run to end or start waiting. The answer fits a result, with room for a row of any list that is added. */
export async function runOutcome(
  call: Pick<Call, 'query' | 'conceal'>,
  id: string,
  { waitSeconds = 0, beside, isBrief, onName }: Options = {},
): Promise<Answer & { data: Data }> {
  const state = await pollRun(async () => (await call.query(RunState, { id })).run, waitSeconds);
  const { workflowId, workflowName, version, status, startedAt, durationMs, failure } = state;
  onName?.(workflowName);
  const heading = {
    id,
    workflowId,
    version,
    status,
    startedAt,
    durationMs,
    ...circumstances(state),
    ...beside,
  };
  if (!failure || isBrief) return { data: { ...heading, failedStep: briefFailure(failure) } };

  const { facts, details, extras } = wideIntegersAsText(
    await concealIn(await readFailedStep(call, id), call.conceal),
  );
  const withStep = (error: string, more?: Data) => ({
    ...heading,
    failedStep: { node: failure.nodeName, error, ...facts, ...more },
  });
  const roomBeside = (error: string, more?: Data) => FITTED_FIELDS_BUDGET - sizeOf(withStep(error, more));

  const whole = await concealIn(failure.message, call.conceal);
  let error = whole;
  while (roomBeside(error) < LEAST_FOR_DETAILS && error.length > 100)
    error = shorten(error, error.length - 20);
  let kept = shareRoom(details, roomBeside(error));
  const isCut = error !== whole || sizeOf(kept) < sizeOf(details);
  for (const extra of extras) if (roomBeside(error, { ...kept, ...extra }) >= 0) kept = { ...kept, ...extra };
  return { data: withStep(error, kept), isCut, isFitted: true };
}

/** `facts` stay whole, `details` share the room, and each of the `extras` replaces the last if it fits. */
async function readFailedStep(
  { query }: Pick<Call, 'query'>,
  id: string,
): Promise<{ facts: Data; details: Data; extras: Data[] }> {
  const { failedStep } = (await query(RunFailedStep, { run: id })).run;
  if (!failedStep) return { facts: {}, details: {}, extras: [] };
  const { step, item, itemIndex, itemCount, origins, params } = failedStep;
  const [from, ...earlier] = origins.map(({ nodeName, fields }) => ({ node: nodeName, fields }));
  const isOfAll = itemIndex === null && itemCount > 1;
  const unlessEmpty = (value: unknown) => (Object.keys(value ?? {}).length > 0 ? value : undefined);
  return {
    facts: {
      type: step.nodeType,
      param: step.error?.param ?? undefined,
      itemIndex: itemIndex ?? undefined,
      note: isOfAll
        ? `It failed for its ${plural(itemCount, 'item')} as a whole. item is the first.`
        : undefined,
    },
    details: {
      item: item ?? undefined,
      params: params?.values,
      expressions: unlessEmpty(params?.expressions),
      unresolved: unlessEmpty(params?.unresolved),
      from,
    },
    extras: earlier.map((_, index) => ({ earlier: earlier.slice(0, index + 1) })),
  };
}
