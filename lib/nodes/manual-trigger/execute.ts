import { MAIN_PORT } from '../define-node';
import type { Executor } from '../executor';
import type { manualTriggerNode } from './definition';

export const executeManualTrigger: Executor<typeof manualTriggerNode> = async ({ items, emit }) => {
  for (const [index, json] of items.entries()) emit(MAIN_PORT, json, index);
};
