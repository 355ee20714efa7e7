import { StepFailure } from '@/lib/engine/step-failure';
import { describeValue } from '@/lib/expressions/values';
import { isJsonObject } from '@/lib/json';
import { MAIN_PORT } from '../define-node';
import type { Executor } from '../executor';
import type { codeNode } from './definition';

export const executeCode: Executor<typeof codeNode> = async (context) => {
  const { items, scope, sandbox, signal, emit, log } = context;
  const { operation, code } = (await context.resolveParams())(0);
  const { results, fault, logs } = await sandbox.run({ mode: operation, sources: [code] }, scope, signal);
  for (const line of logs) log(line);
  if (fault) {
    const label = fault.line ? `Code, line ${fault.line}` : 'Code';
    throw new StepFailure(fault.message, { param: { path: 'code', label }, itemIndex: fault.itemIndex });
  }

  for (const [index, { json, from }] of results.entries()) {
    if (!isJsonObject(json)) {
      throw new StepFailure(
        `It returned ${describeValue(json)} as an item. Items are objects: wrap the value, as in { value }.`,
        { param: { path: 'code', label: 'Code' }, itemIndex: operation === 'each' ? from : undefined },
      );
    }
    // A new object is taken to come from the only input item, or, when the counts match, from the one in its place.
    const assumed = items.length === 1 ? 0 : results.length === items.length ? index : undefined;
    emit(MAIN_PORT, json, Number.isInteger(from) ? from : assumed);
  }
};
