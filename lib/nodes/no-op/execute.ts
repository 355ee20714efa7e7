import { MAIN_PORT } from '../define-node';
import type { Executor } from '../executor';
import type { noOpNode } from './definition';

export const executeNoOp: Executor<typeof noOpNode> = async ({ items, emit }) => {
  for (const [index, json] of items.entries()) emit(MAIN_PORT, json, index);
};
