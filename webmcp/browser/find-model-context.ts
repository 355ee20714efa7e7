import type { ToolResult } from '@/lib/base/terms/tools';
import type { BriefDescriptor } from '../define-tool';

export interface ModelContext {
  registerTool(
    tool: BriefDescriptor & {
      execute(input: unknown, options?: { signal?: AbortSignal }): Promise<ToolResult>;
    },
    options: { signal: AbortSignal },
  ): Promise<void> | undefined;
}

/** Undefined in a frame too: an embedder can grant tools to a page that sends `tools=(self)`. */
export function findModelContext(): ModelContext | undefined {
  const { modelContext } = document as Document & { modelContext?: ModelContext };
  return window.top === window && typeof modelContext?.registerTool === 'function' ? modelContext : undefined;
}
