import { type ParamName, StepFailure } from '@/lib/engine/step-failure';
import type { Json } from '@/lib/json';
import { shorten } from '@/lib/text';
import type { ExpressionValues } from '../sandbox/protocol';
import type { Sandbox } from '../sandbox/sandbox';
import type { Scope } from '../scope';
import type { TemplatePart } from '../template';
import { forgiveMissing } from './forgive-missing';
import { compilePlainPath, PathError } from './plain-path';

/** One item of a batch whose expressions have been evaluated. */
export interface ItemView {
  scope: Scope;
  itemIndex: number;
  computed: ExpressionValues | undefined;
}

export type Reader<Value = Json | undefined> = (item: ItemView) => Value;

/** Gathers a node's expressions, so that those which need the sandbox make one trip for the whole batch. */
export class ExpressionSet {
  readonly #sandboxed: { code: string; source: string; param: ParamName }[] = [];

  add(expression: Extract<TemplatePart, { kind: 'expression' }>, param: ParamName): Reader {
    const readPath = compilePlainPath(expression.syntax);
    if (!readPath) {
      const slot =
        this.#sandboxed.push({ code: expression.code, source: forgiveMissing(expression), param }) - 1;
      return ({ computed }) => computed?.[slot];
    }
    return ({ scope, itemIndex }) => {
      try {
        return readPath(scope, itemIndex);
      } catch (error) {
        throw error instanceof PathError ? new StepFailure(error.message, { param, itemIndex }) : error;
      }
    };
  }

  /** The sandbox's values, for each item. */
  async evaluate(scope: Scope, sandbox: Sandbox, signal: AbortSignal): Promise<ExpressionValues[]> {
    if (this.#sandboxed.length === 0) return [];
    const sources = this.#sandboxed.map(({ source }) => source);
    const { results, fault } = await sandbox.run({ mode: 'expressions', sources }, scope, signal);
    if (!fault) return results;
    const { param, code = '' } = this.#sandboxed[fault.source ?? 0] ?? {};
    const reason = `${fault.message.replace(/[^.]$/, '$&.')} Check {{ ${shorten(code, 120)} }}.`;
    throw new StepFailure(reason, { param, itemIndex: fault.itemIndex });
  }
}
