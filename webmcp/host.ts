import type { Operation } from '@/graphql/tada';
import type { AGENT_CHANNELS } from '@/lib/base/terms/statuses';
import type { ToolResult } from '@/lib/base/terms/tools';
import type { Intent } from '@/lib/browser/intent';
import type { Conceal } from '@/lib/node-kit/secrets/conceal';
import type { Call, Tool } from './define-tool';
import type { Proposal } from './gate/proposal';
import type { Answer } from './result';

export type AgentChannel = (typeof AGENT_CHANNELS)[number];

/** The agents in a tab, and the clients of the MCP server. */
export type ToolChannel = AgentChannel | 'MCP';

export interface CallRecord {
  report: Call['report'];
  finish(result: ToolResult): void;
}

/** The place where tools run, as `invoke` sees it. */
export interface Host<Channel extends ToolChannel = AgentChannel> {
  /** Throws when the tool cannot be used here and now. */
  admit(tool: Tool, signal: AbortSignal): Promise<void>;
  /** Runs work that changes something, after the work before it. */
  inTurn<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T>;
  /** Resolves when the person allows it, and throws CANCELLED otherwise. */
  ask(proposal: Proposal, channel: Channel, signal: AbortSignal): Promise<void>;
  /** Call it before a change. What it gives resolves once the screen shows the change, and adds what has opened to the answer. */
  watch(): (answer: Answer, call: Call) => Promise<Answer>;
  query<Result, Variables extends object>(
    operation: Operation<Result, Variables>,
    variables: Variables,
    signal: AbortSignal,
  ): Promise<Result>;
  mutate<Result, Variables extends object>(
    operation: Operation<Result, Variables>,
    variables: Variables,
    intent: Intent,
  ): Promise<Result>;
  conceal: Conceal;
  /** A proposal for a write that no control declared. */
  proposeWrite(operation: string): Proposal;
  record(tool: Tool, channel: Channel): CallRecord;
}
