import { StepFailure } from '@/lib/engine/step-failure';
import type { Executor } from '../executor';
import type { stopAndErrorNode } from './definition';

export const executeStopAndError: Executor<typeof stopAndErrorNode> = async ({ resolveParams }) => {
  throw new StepFailure((await resolveParams())(0).message);
};
