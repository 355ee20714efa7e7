import type { Executor, NodeContext, ParamsOf } from '../executor';
import { prepareConditions } from '../runtime/check-conditions';
import type { ifNode } from './definition';

export const executeIf: Executor<typeof ifNode> = (context) => divide(context, 'true', 'false');

/** Sends the items that meet the node's conditions to one port, and the rest to the other. */
export async function divide(
  context: NodeContext<ParamsOf<typeof ifNode>>,
  met: string,
  unmet: string,
): Promise<void> {
  const paramsFor = await context.resolveParams();
  const check = await prepareConditions(context, paramsFor);
  await context.forEachItem((json, index) => {
    const params = paramsFor(index);
    context.emit(check(params, params.ignoreCase) ? met : unmet, json, index);
  });
}
