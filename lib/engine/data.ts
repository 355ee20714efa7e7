import type { JsonObject } from '@/lib/json';

/** Where an item came from: a place in the output of an earlier step of the same run. */
export interface ItemSource {
  step: number;
  output: string;
  index: number;
}

export interface Item {
  json: JsonObject;
  source?: ItemSource;
}

/** Items by the name of their port. */
export type PortItems = Record<string, Item[]>;

export interface StepError {
  /** Names the cause and, where it can, the field, the item and the fix. */
  message: string;
  /** The dotted path of the parameter at fault. */
  param?: string;
  itemIndex?: number;
}
