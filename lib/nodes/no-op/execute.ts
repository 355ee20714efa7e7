import type { Executor } from '../executor';
import { passInput } from '../manual-trigger/execute';
import type { noOpNode } from './definition';

export const executeNoOp: Executor<typeof noOpNode> = passInput;
