// What the caller of a published workflow is told of its run.
import { AppError, type ErrorCode } from '@/lib/base/errors';
import { type Json, wideIntegersAsText } from '@/lib/base/json';
import { MAX_TOOL_ANSWER_LENGTH } from '@/lib/base/limits';
import { hasEnded } from '@/lib/base/terms/statuses';
import type { ToolResult } from '@/lib/base/terms/tools';
import { quote, shorten } from '@/lib/base/text';
import { type Conceal, concealIn } from '@/lib/node-kit/secrets/conceal';
import { getToolResult } from '@/lib/services/published-tools/calls';
import type { RunRecord } from '@/lib/services/runs/records';
import type { Caller } from '@/lib/services/service';

export const RESULT_TOOL = 'fg_result_get';

const MAX_ERROR_LENGTH = 1_000;

export async function answerFor(
  caller: Caller,
  conceal: Conceal,
  run: RunRecord,
  offset?: number,
): Promise<ToolResult> {
  const { id: runId, status, failure } = run;
  const fail = async (code: ErrorCode, text: string): Promise<ToolResult> => {
    const message = shorten(await concealIn(text, conceal), MAX_ERROR_LENGTH);
    return { ok: false, error: { code, message, retryable: false, runId } };
  };
  if (!hasEnded(status)) return unfinished(run);
  if (status === 'CANCELLED') return fail('CANCELLED', 'The run was cancelled. What it had done stays done.');
  if (status === 'FAILED') {
    const place = failure?.nodeName ? ` at ${quote(failure.nodeName)}` : '';
    return fail('FAILED', `The run failed${place}: ${failure?.message}`);
  }
  try {
    const result = wideIntegersAsText(await getToolResult(caller, { id: runId }));
    return withResult(run, await concealIn(result, conceal), offset);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return fail(error.code, `The run succeeded, but its result cannot be given. ${error.message}`);
  }
}

export function unfinished({ id: runId, status }: RunRecord): ToolResult {
  const next = `The run has started, so do not call the tool again. Call ${RESULT_TOOL} with this runId for its result.`;
  return { ok: true, data: { runId, status, next } };
}

/** A result that is too long comes in pieces of its JSON, so that nothing of it is out of reach. */
function withResult({ id: runId, status }: RunRecord, result: Json, offset = 0): ToolResult {
  const whole = JSON.stringify(result);
  if (offset === 0 && whole.length <= MAX_TOOL_ANSWER_LENGTH)
    return { ok: true, data: { runId, status, result } };
  const text = whole.slice(offset, offset + MAX_TOOL_ANSWER_LENGTH).replace(/[\uD800-\uDBFF]$/, '');
  const end = offset + text.length;
  const more = end < whole.length && {
    nextOffset: end,
    next: `For more of the result's JSON, call ${RESULT_TOOL} with this runId, and nextOffset as offset.`,
  };
  return { ok: true, data: { runId, status, text, length: whole.length, ...more }, truncated: true };
}
