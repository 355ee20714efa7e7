import { StepFailure } from '@/lib/engine/step-failure';
import type { Executor } from '../executor';
import { ComparisonError, type Condition, holds } from './compare';
import type { ifNode } from './definition';

export const executeIf: Executor<typeof ifNode> = async ({ items, resolveParams, emit }) => {
  const paramsFor = await resolveParams();
  for (const [itemIndex, json] of items.entries()) {
    const { conditions, match, ignoreCase } = paramsFor(itemIndex);
    const check = (condition: Condition, row: number) => {
      try {
        return holds(condition, ignoreCase);
      } catch (error) {
        if (!(error instanceof ComparisonError)) throw error;
        const param = { path: `conditions.${row}.left`, label: `Condition ${row + 1}` };
        throw new StepFailure(error.message, { param, itemIndex });
      }
    };
    emit(String(match === 'all' ? conditions.every(check) : conditions.some(check)), json, itemIndex);
  }
};
