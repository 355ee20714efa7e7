// The workflows that an environment publishes, as one client may use them.
import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { type JsonObject, MAX_JSON_DEPTH, nestsTooDeep } from '@/lib/base/json';
import { TOOL_WAIT_SECONDS } from '@/lib/base/limits';
import { parseInput } from '@/lib/base/parse';
import { can, PERMISSIONS } from '@/lib/base/terms/permissions';
import { PUBLISHED_TOOL_SCOPES } from '@/lib/base/terms/scopes';
import { hasEnded } from '@/lib/base/terms/statuses';
import type { ToolResult } from '@/lib/base/terms/tools';
import { type Conceal, concealIn } from '@/lib/node-kit/secrets/conceal';
import type { Logger } from '@/lib/platform/log';
import { explainFailure } from '@/lib/platform/outage';
import { shortText } from '@/lib/services/inputs';
import {
  findPublishedTool,
  listPublishedTools,
  startPublishedTool,
} from '@/lib/services/published-tools/calls';
import type { PublishedTool } from '@/lib/services/published-tools/records';
import { getRun } from '@/lib/services/runs/read';
import type { RunRecord } from '@/lib/services/runs/records';
import type { Caller } from '@/lib/services/service';
import { fitError } from '@/webmcp/fit';
import { refuseRounded } from '@/webmcp/invoke';
import type { RunSignals } from '../run-signals';
import type { McpClient } from './identify';
import { answerFor, RESULT_TOOL, unfinished } from './run-answer';
import type { CallTool, FoundTool, ToolSource } from './tool-source';

export interface WorkflowToolServices {
  caller: Caller;
  conceal: Conceal;
  signals: RunSignals;
  /** Counts a call against the rate limit, and throws once that is spent. */
  meter(): Promise<void>;
  log: Logger;
}

const resultInput = z.strictObject({
  runId: shortText.describe("The runId in a workflow tool's answer."),
  waitSeconds: z
    .number()
    .min(0)
    .max(TOOL_WAIT_SECONDS.most)
    .default(TOOL_WAIT_SECONDS.usual)
    .describe('Waits this long at most for the run to end.'),
  offset: z.int().min(0).optional().describe('The nextOffset of a result that came in pieces.'),
});

/** A page's hint, which MCP's own type does not name. */
const UNTRUSTED = { untrustedContentHint: true };

const LISTED_RESULT_TOOL: ListedTool = {
  name: RESULT_TOOL,
  title: "Get a workflow tool's result",
  description:
    "Gives the result of a workflow tool's call that was still running when it answered, or the next piece of a long result. It starts nothing.",
  inputSchema: z.toJSONSchema(resultInput, { io: 'input' }) as ListedTool['inputSchema'],
  annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false, ...UNTRUSTED },
};

/** Why this client may use no published workflow, if it may not. */
export function whyClosed({ member, scopes }: McpClient): string | undefined {
  const missing = PUBLISHED_TOOL_SCOPES.filter((scope) => !scopes.includes(scope));
  if (missing.length > 0) return `For published workflows, this client lacks ${missing.join(' and ')}.`;
  if (can(member.role, 'tool:call')) return undefined;
  return `Published workflows need the ${PERMISSIONS['tool:call'].from} role.`;
}

export class WorkflowTools implements ToolSource {
  readonly #isOpen: boolean;
  readonly #environment: string;
  readonly #services: WorkflowToolServices;

  constructor(client: McpClient, environment: string, services: WorkflowToolServices) {
    this.#isOpen = whyClosed(client) === undefined;
    this.#environment = environment;
    this.#services = services;
  }

  async list(): Promise<ListedTool[]> {
    if (!this.#isOpen) return [];
    const { caller, conceal, meter } = this.#services;
    await meter();
    const tools = await listPublishedTools(caller, { environment: this.#environment });
    if (tools.length === 0) return [];
    return [...(await Promise.all(tools.map((tool) => describe(tool, conceal)))), LISTED_RESULT_TOOL];
  }

  /** A client that may not use them is not told which exist. */
  async find(name: string): Promise<FoundTool | undefined> {
    if (!this.#isOpen) return undefined;
    if (name === RESULT_TOOL)
      return { onlyReads: true, call: this.#guarded((input, signal) => this.#fetch(input, signal)) };
    const tool = await findPublishedTool(this.#services.caller, { environment: this.#environment, name });
    if (!tool) return undefined;
    const call = this.#guarded((input, signal) => this.#start(tool, input as JsonObject, signal));
    return { onlyReads: false, workflowId: tool.workflowId, call };
  }

  async #start(tool: PublishedTool, given: JsonObject, signal: AbortSignal): Promise<ToolResult> {
    const { caller, conceal, log } = this.#services;
    const { workflowId, name, waitSeconds } = tool;
    if (nestsTooDeep(given))
      throw new AppError('INVALID_INPUT', `The arguments nest more than ${MAX_JSON_DEPTH} levels deep.`);
    JSON.stringify(given, refuseRounded);
    const run = await startPublishedTool(caller, { environment: this.#environment, workflowId, name, given });
    try {
      return await answerFor(caller, conceal, await this.#awaitEnd(run.id, waitSeconds, signal));
    } catch (error) {
      // The run was accepted, and an error in place of its id would invite a second one.
      log.error({ err: error, runId: run.id }, "A workflow tool's run could not be read");
      return unfinished(run);
    }
  }

  async #fetch(input: unknown, signal: AbortSignal): Promise<ToolResult> {
    const { caller, conceal } = this.#services;
    const { runId, waitSeconds, offset } = parseInput(resultInput, input);
    return answerFor(caller, conceal, await this.#awaitEnd(runId, waitSeconds, signal), offset);
  }

  /** Gives the run as it is once it has ended, or the time is up. */
  #awaitEnd(id: string, seconds: number, signal: AbortSignal): Promise<RunRecord> {
    const { caller, signals } = this.#services;
    return signals.readUntil(id, {
      read: () => getRun(caller, { id }),
      isSettled: ({ status }) => hasEnded(status) || signal.aborted,
      deadline: Date.now() + seconds * 1000,
    });
  }

  #guarded(call: CallTool): CallTool {
    const { conceal, meter, log } = this.#services;
    return async (input, signal) => {
      try {
        await meter();
        return await call(input, signal);
      } catch (error) {
        if (error instanceof AppError)
          return fitError(new AppError(error.code, await concealIn(error.message, conceal), error));
        log.error({ err: error }, "A workflow tool's call failed");
        return fitError(explainFailure(error).failure);
      }
    };
  }
}

/** Nothing is known of what a workflow does, so every hint is the cautious one. */
async function describe(
  { name, description, inputSchema }: PublishedTool,
  conceal: Conceal,
): Promise<ListedTool> {
  const written = await concealIn({ description, inputSchema }, conceal);
  const hints = { readOnlyHint: false, destructiveHint: true, openWorldHint: true, consequentialHint: true };
  return {
    name,
    description: written.description,
    inputSchema: { ...written.inputSchema, type: 'object' },
    annotations: { ...hints, ...UNTRUSTED },
  };
}
