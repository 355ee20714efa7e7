import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_ATTEMPTS_KEPT, MAX_REPEATS_KEPT } from '@/lib/base/limits';
import { orAbort } from '@/lib/base/or-abort';
import type { ItemRange } from '@/lib/node-kit/items';
import type { FailedAttempt, Step } from '@/lib/workflow/run';
import type { TimeLimit } from './attempts';
import type { SendGate } from './send-gate';
import type { Seat } from './throttle';

/** Stands in an effect record for work that a step does outside `forEachItem`. */
export const NO_ITEM = -1;

/** How often an item that waits its time looks whether the process is stopping. */
const LOOK_MS = 250;

interface Options {
  step: Step;
  gate: SendGate;
  range: ItemRange;
  /** What its records are kept under. */
  item: number;
  /** Its place among the items that go side by side. */
  seat?: Seat;
}

/** The work for one item through all its tries, or for items that share a request, or for the whole batch. */
export class Turn {
  readonly range: ItemRange;
  readonly item: number;
  readonly seat: Seat | undefined;
  /** Its share of the step's. */
  readonly logs: string[] = [];
  readonly attempts: FailedAttempt[] = [];
  /** Whether a request has gone since it was last marked as in flight. */
  hasSent = false;
  readonly #step: Step;
  readonly #gate: SendGate;

  constructor({ step, gate, range, item, seat }: Options) {
    this.range = range;
    this.item = item;
    this.seat = seat;
    this.#step = step;
    this.#gate = gate;
  }

  log(line: string): void {
    this.logs.push(line);
    this.#step.logs.push(line);
  }

  get keepsAttempts(): boolean {
    return this.#step.attempts.length < MAX_ATTEMPTS_KEPT;
  }

  keepAttempt(attempt: FailedAttempt): void {
    this.attempts.push(attempt);
    this.#step.attempts.push(attempt);
  }

  /** Marks it as in flight, and holds it while the run is paused. */
  async beforeSend(limit: TimeLimit): Promise<void> {
    if (!this.#gate.isInFlight(this.range)) await limit.except(() => this.#pass());
  }

  /** Waits for its time to send. Meanwhile it is not in flight, its time limit rests, and the step can be stopped. */
  async standAside(limit: TimeLimit, wait: () => Promise<void>): Promise<void> {
    const gate = this.#gate;
    this.answered();
    gate.saveSoon();
    const looking = setInterval(() => gate.holdIfShut(), LOOK_MS);
    await limit.except(() => this.#pass(wait)).finally(() => clearInterval(looking));
  }

  answered(): void {
    this.hasSent = false;
    this.#gate.answered(this.range);
  }

  failed(mayHaveArrived: boolean): void {
    if (mayHaveArrived) this.#gate.doubt(this.range);
    this.answered();
  }

  /** It has a record. */
  settled(): void {
    this.#gate.endDoubt(this.range);
    this.answered();
  }

  /** A pause between two tries, in which it is not in flight. */
  async rest(seconds: number, signal: AbortSignal): Promise<void> {
    const gate = this.#gate;
    this.answered();
    await gate.save();
    await sleep(seconds * 1000, undefined, { signal: AbortSignal.any([signal, gate.halted]) });
  }

  /** What it waited for is stale after a hold, so it waits again. */
  async #pass(wait?: () => Promise<void>): Promise<void> {
    const [gate, step] = [this.#gate, this.#step];
    for (;;) {
      if (wait) await orAbort(wait(), gate.halted);
      gate.halted.throwIfAborted();
      if (gate.endDoubt(this.range)) step.repeats = withRepeats(step.repeats, [this.range]);
      if (await gate.pass(this.range)) return;
      await orAbort(gate.hold(), gate.halted);
    }
  }
}

/** In input order, and each once. */
export function withRepeats(repeats: ItemRange[], more: ItemRange[]): ItemRange[] {
  const distinct = new Map([...repeats, ...more].map((range) => [`${range.first} ${range.count}`, range]));
  return [...distinct.values()].slice(0, MAX_REPEATS_KEPT).sort((a, b) => a.first - b.first);
}
