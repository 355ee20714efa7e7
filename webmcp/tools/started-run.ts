import { z } from 'zod';
import { ToolRunResult } from '@/graphql/operations/tool-results';
import { AppError } from '@/lib/base/errors';
import type { Data } from '@/lib/base/terms/tools';
import type { Call } from '../define-tool';
import type { Answer } from '../result';
import { LONGEST_WAIT_SECONDS } from './poll-run';
import { runOutcome } from './run-outcome';

export const waitSeconds = z.number().min(0).max(LONGEST_WAIT_SECONDS).optional();

export const OUTCOME = '`failedStep?` as `fg_run_get` gives it, or `resultNode, total, items`';

interface Options {
  waitSeconds?: number;
  isTest?: boolean;
  /** Fields of the call's own, which win over those of the run. */
  beside?: Data;
}

/** How a run that a call has just started went, and what came of it. */
export async function startedRun(
  call: Call,
  { id: runId, status }: { id: string; status: string },
  { waitSeconds, isTest = false, beside }: Options,
): Promise<Answer> {
  const started = { data: { runId, status, ...beside } };
  if (!waitSeconds) return started;
  try {
    const own = { id: undefined, startedAt: undefined, runId, ...beside };
    const outcome = await runOutcome(call, runId, { waitSeconds, beside: own });
    if (outcome.data.failedStep) return outcome;
    const { result, testAnswer } = (await call.query(ToolRunResult, { id: runId, isTest })).run;
    const answer = testAnswer && {
      ...testAnswer,
      size: testAnswer.body === null ? testAnswer.size : undefined,
    };
    return {
      data: { ...outcome.data, answer: answer ?? undefined, resultNode: result?.node, total: result?.total },
      lists: result ? { items: result.items as unknown[] } : {},
    };
  } catch (error) {
    // The run was accepted, and an error in place of its id would invite a second one.
    if (error instanceof AppError) return started;
    throw error;
  }
}
