// Mirrors our registry into the browser's WebMCP.

import type { ToolResult } from '@/lib/base/terms/tools';
import { describeBriefly, type Tool } from '../define-tool';
import { findModelContext, type ModelContext } from './find-model-context';

type Execute = (tool: Tool, input: unknown, signal: AbortSignal | undefined) => Promise<ToolResult>;

interface Registration {
  controller: AbortController;
  callsInFlight: number;
  /** Before Chrome 153, which added the signal, a tool that is unregistered during a call loses its result. */
  survivesRemoval: boolean;
  done: Promise<unknown>;
}

export class ToolMirror {
  readonly #execute: Execute;
  readonly #registered = new Map<Tool, Registration>();
  #wanted: readonly Tool[] = [];

  constructor(execute: Execute) {
    this.#execute = execute;
  }

  offer(tools: readonly Tool[]): void {
    this.#wanted = tools;
    this.#sync();
  }

  async whenRegistered(): Promise<void> {
    await Promise.all([...this.#registered.values()].map(({ done }) => done));
  }

  #sync(): void {
    for (const [tool, { controller, callsInFlight, survivesRemoval }] of this.#registered) {
      const successor = this.#wanted.find(({ name }) => name === tool.name);
      // A call that changes its own tool's schema should find the new one registered as it returns.
      if (successor === tool || (callsInFlight > 0 && !(successor && survivesRemoval))) continue;
      controller.abort();
      this.#registered.delete(tool);
    }
    const context = findModelContext();
    if (!context) return;
    const taken = new Set([...this.#registered.keys()].map(({ name }) => name));
    for (const tool of this.#wanted) if (!taken.has(tool.name)) this.#register(context, tool);
  }

  #register(context: ModelContext, tool: Tool): void {
    const controller = new AbortController();
    const execute = async (input: unknown, options?: { signal?: AbortSignal }): Promise<ToolResult> => {
      registration.callsInFlight++;
      registration.survivesRemoval = options?.signal !== undefined;
      const result = await this.#execute(tool, input, options?.signal);
      // After the browser has taken the result.
      setTimeout(() => {
        registration.callsInFlight--;
        this.#sync();
      });
      return result;
    };
    const register = async () =>
      context.registerTool({ ...describeBriefly(tool), execute }, { signal: controller.signal });
    // It rejects when withdrawn at once, and when a policy forbids tools. Neither is the page's fault.
    const registration: Registration = {
      controller,
      callsInFlight: 0,
      survivesRemoval: false,
      done: register().catch(() => {}),
    };
    this.#registered.set(tool, registration);
  }
}
