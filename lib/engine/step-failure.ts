import { shorten } from '@/lib/text';
import type { StepError } from './data';

const MAX_MESSAGE_LENGTH = 1_000;

/** A parameter: its dotted path, and what the form calls it. */
export interface ParamName {
  path: string;
  label: string;
}

/** An expected reason for a step to fail. Its message starts with the field and the item, when it has them. */
export class StepFailure extends Error {
  override readonly name = 'StepFailure';
  readonly stepError: StepError;

  constructor(reason: string, { param, itemIndex }: { param?: ParamName; itemIndex?: number } = {}) {
    const item = itemIndex === undefined ? '' : `${param?.label ? ', item' : 'Item'} ${itemIndex + 1}`;
    const place = `${param?.label ?? ''}${item}`;
    super(shorten(place ? `${place}: ${reason}` : reason, MAX_MESSAGE_LENGTH));
    this.stepError = { message: this.message, param: param?.path, itemIndex };
  }
}
