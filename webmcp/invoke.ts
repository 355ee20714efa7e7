import { AppError } from '@/lib/base/errors';
import { parseInput } from '@/lib/base/parse';
import type { ToolResult } from '@/lib/base/terms/tools';
import { quote } from '@/lib/base/text';
import { concealIn } from '@/lib/node-kit/secrets/conceal';
import { openCall } from './call';
import { Deadline } from './deadline';
import type { Tool } from './define-tool';
import { fitAnswer, fitError } from './fit';
import type { AgentChannel, Host, ToolChannel } from './host';
import type { Answer } from './result';
import { withWorkflowId } from './tools/workflow-by-name';

export const MAX_INPUT_CHARACTERS = 1_000_000;

export interface Caller<Channel extends ToolChannel = AgentChannel> {
  channel: Channel;
  signal?: AbortSignal;
  /** Says why this caller may not use the tool, if it may not. Asked when the call's turn comes. */
  forbids?(tool: Tool): string | undefined;
  /** Hears the call in plain words, each time that they get better. */
  onActivity?(activity: string): void;
}

/** The one way into a tool: availability, parse, confirm, run, mask, fit. It never throws. */
export async function invoke<Channel extends ToolChannel>(
  host: Host<Channel>,
  tool: Tool,
  rawInput: unknown,
  { channel, signal, forbids, onActivity }: Caller<Channel>,
): Promise<ToolResult> {
  const deadline = new Deadline(signal);
  const record = host.record(tool, channel);
  const call = openCall(host, channel, deadline, (update) => {
    record.report(update);
    if (update.activity) onActivity?.(update.activity);
  });

  async function perform(): Promise<Answer> {
    deadline.signal.throwIfAborted();
    const refusal = forbids?.(tool);
    if (refusal) throw new AppError('FORBIDDEN', refusal);
    await host.admit(tool, deadline.signal);
    const parsed = parseArguments(tool, rawInput ?? {});
    for (const [argument, permission] of Object.entries(tool.alsoNeeds ?? {}))
      if (Object(parsed)[argument] !== undefined) await host.admit({ ...tool, permission }, deadline.signal);
    // An app's own tools mean by it whatever their author does.
    const input = tool.needs === 'app' ? parsed : await withWorkflowId(parsed, call).catch(throwMasked);
    call.report({ activity: tool.activity(input) });
    deadline.signal.throwIfAborted();
    const settle = tool.effect === 'read' ? undefined : host.watch();
    const own = await tool.run(input, call).catch(throwMasked);
    const answer = (await settle?.(own, call)) ?? own;
    return tool.returnsUserText ? concealIn(answer, host.conceal) : answer;
  }

  /** A refusal may quote what it refuses. */
  async function throwMasked(error: unknown): Promise<never> {
    if (!(error instanceof AppError) || error.code === 'CANCELLED') throw error;
    throw new AppError(error.code, await concealIn(error.message, host.conceal), error);
  }

  // Racing inside the turn frees the queue at the deadline, whatever the tool is still waiting for.
  const timed = () => deadline.race(perform());
  const result = await deadline
    .race(tool.effect === 'read' ? perform() : host.inTurn(timed, deadline.signal))
    .then(fitAnswer)
    .catch((error) => fitError(toAppError(error)));
  deadline.end();
  record.finish(result);
  return result;
}

function parseArguments(tool: Tool, rawInput: unknown): unknown {
  const input = parseInput(tool.input, rawInput);
  if (JSON.stringify(input, refuseRounded).length > MAX_INPUT_CHARACTERS) {
    throw new AppError('INVALID_INPUT', `Arguments have at most ${MAX_INPUT_CHARACTERS} characters in all.`);
  }
  return input;
}

/** Whoever parsed the call has rounded such a number already. */
export function refuseRounded(key: string, value: unknown): unknown {
  if (!Number.isInteger(value) || Number.isSafeInteger(value)) return value;
  throw new AppError(
    'INVALID_INPUT',
    `${quote(key)} is a number beyond 2^53, which loses digits. Pass it as text.`,
  );
}

function toAppError(error: unknown): AppError {
  if (error instanceof AppError) return error;
  console.error(error);
  return new AppError('FAILED', 'Something went wrong in Flowgrid. Ask the person to reload the page.');
}
