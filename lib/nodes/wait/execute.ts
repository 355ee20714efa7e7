import { MAIN_PORT } from '../define-node';
import type { Executor } from '../executor';
import type { waitNode } from './definition';

/** The batch waits once, for the longest time that any of its items asks for. */
export const executeWait: Executor<typeof waitNode> = async ({ items, resolveParams, wait, emit }) => {
  await wait(async () => {
    const paramsFor = await resolveParams();
    return items.reduce((longest, _, index) => Math.max(longest, paramsFor(index).seconds), 0);
  });
  for (const [index, json] of items.entries()) emit(MAIN_PORT, json, index);
};
