import type { Executor } from '../executor';
import { divide } from '../if/execute';
import type { filterNode } from './definition';

export const executeFilter: Executor<typeof filterNode> = (context) => divide(context, 'kept', 'discarded');
