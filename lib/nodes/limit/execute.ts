import { MAIN_PORT } from '../define-node';
import type { Executor } from '../executor';
import type { limitNode } from './definition';

export const executeLimit: Executor<typeof limitNode> = async ({ items, resolveParams, emit }) => {
  const { count, keep, skip } = (await resolveParams())(0);
  for (const [index, json] of items.entries()) {
    const place = (keep === 'first' ? index : items.length - 1 - index) - Math.floor(skip);
    if (place >= 0 && place < Math.floor(count)) emit(MAIN_PORT, json, index);
  }
};
