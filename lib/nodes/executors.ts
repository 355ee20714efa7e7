import type { KnownDefinition } from './catalogue';
import { executeCode } from './code/execute';
import type { Executor, NodeContext } from './executor';
import { executeHttpRequest } from './http-request/execute';
import { executeIf } from './if/execute';
import { executeManualTrigger, passInput } from './manual-trigger/execute';
import { executeRespond } from './respond/execute';
import { executeSet } from './set/execute';
import { executeWait } from './wait/execute';

/** A node in the catalogue with no entry here, or with another node's executor, does not compile. */
const executors: { [Definition in KnownDefinition as Definition['type']]: Executor<Definition> } = {
  manual_trigger: executeManualTrigger,
  webhook: passInput,
  schedule: passInput,
  failure_trigger: passInput,
  respond: executeRespond,
  http_request: executeHttpRequest,
  set: executeSet,
  if: executeIf,
  code: executeCode,
  wait: executeWait,
};

/** The engine checks values against the definition's fields as it runs, which types cannot follow. */
export type UntypedExecutor = (context: NodeContext<unknown>) => Promise<void>;

const byType = new Map(Object.entries(executors as Record<string, UntypedExecutor>));

export function findExecutor(type: string): UntypedExecutor | undefined {
  return byType.get(type);
}
