import { MAX_JSON_DEPTH, nestsTooDeep, stringifyJson } from '@/lib/json';
import { plural } from '@/lib/text';
import type { Item, PortItems } from './data';
import { MAX_BYTES_PER_RUN, MAX_BYTES_PER_STEP, MAX_ITEMS_PER_STEP, megabytes } from './limits';
import { StepFailure } from './step-failure';

const PASS_LESS_ON = 'Keep fewer fields, or split the work over several runs.';

export function sizeOf({ json }: Item): number {
  return Buffer.byteLength(stringifyJson(json));
}

/** Collects a step's items, and refuses the first one past a limit, before more can pile up. */
export class StepOutput {
  readonly ports: PortItems;
  bytes = 0;
  #count = 0;
  readonly #runBytes: number;

  /** `runBytes` is what the earlier steps of the run gave. */
  constructor(ports: readonly string[], runBytes: number) {
    this.ports = Object.fromEntries(ports.map((port) => [port, []]));
    this.#runBytes = runBytes;
  }

  add(port: string, item: Item): void {
    if (++this.#count > MAX_ITEMS_PER_STEP) {
      const most = plural(MAX_ITEMS_PER_STEP, 'item');
      throw new StepFailure(`A step gives at most ${most}. Split the work over several runs.`);
    }
    if (nestsTooDeep(item.json)) {
      throw new StepFailure(`An item is nested more than ${MAX_JSON_DEPTH} levels deep. Flatten it.`);
    }
    this.bytes += sizeOf(item);
    if (this.bytes > MAX_BYTES_PER_STEP) {
      throw new StepFailure(`A step gives at most ${megabytes(MAX_BYTES_PER_STEP)} of data. ${PASS_LESS_ON}`);
    }
    if (this.#runBytes + this.bytes > MAX_BYTES_PER_RUN) {
      const most = megabytes(MAX_BYTES_PER_RUN);
      throw new StepFailure(`The steps of a run give at most ${most} of data in all. ${PASS_LESS_ON}`);
    }
    this.ports[port]?.push(item);
  }
}
