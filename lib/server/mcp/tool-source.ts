import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import type { ToolResult } from '@/lib/base/terms/tools';

export type CallTool = (input: Record<string, unknown>, signal: AbortSignal) => Promise<ToolResult>;

export interface FoundTool {
  onlyReads: boolean;
  /** The workflow that publishes it. */
  workflowId?: string;
  call: CallTool;
}

/** Some of the server's tools, as one client may use them. */
export interface ToolSource {
  list(): Promise<ListedTool[]>;
  find(name: string): Promise<FoundTool | undefined>;
}
