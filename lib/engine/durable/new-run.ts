import pg from 'pg';
import { hasFinished } from '@/lib/base/terms/statuses';
import type { Step } from '@/lib/workflow/run';
import type { Heard, RunHere } from '../engine';
import { deferred } from '../run/deferred';
import { fitsOneStatement } from './checkpoint-at-once';
import { endingOf, factsOf, runEvents } from './run-events';
import type { Checkpoint, RunState } from './run-store';
import type { FirstWrite } from './store-at-once';

/** The result of a longer run is read from the database. */
const MOST_STEPS_KEPT = 100;

interface Options {
  row: FirstWrite['run'];
  callerWaits: boolean;
  store(write: FirstWrite): Promise<boolean>;
  resultOf(steps: Step[]): Heard['result'];
}

/** A run that begins in memory, and is stored by its first checkpoint. It tells its caller what has been committed. */
export class NewRun {
  /** Its first write stored it `whole`, or `begun` and with a job. One that is `doubtful` lost its connection, and may have committed. */
  state: 'unstored' | 'refused' | 'doubtful' | 'begun' | 'whole' = 'unstored';
  readonly #options: Options;
  readonly #stored = deferred<RunHere | null | Promise<never>>();
  readonly #answered = deferred<Heard | undefined>();
  readonly #ended = deferred<Heard | undefined>();
  #steps: Step[] | undefined = [];

  constructor(options: Options) {
    this.#options = options;
  }

  get isStored(): boolean {
    return this.state === 'begun' || this.state === 'whole';
  }

  get unstoredInput(): FirstWrite['run']['input'] {
    return this.isStored ? [] : this.#options.row.input;
  }

  get callerWaits(): boolean {
    return this.#options.callerWaits;
  }

  /** Null when it was not stored, and so has left no trace. */
  async stored(): Promise<RunHere | null> {
    return await this.#stored.promise;
  }

  /** Writes a checkpoint. `saveStored` does so once the run has a row. Null stops the job. */
  async save(checkpoint: Checkpoint, saveStored: () => Promise<RunState | null>): Promise<RunState | null> {
    const isFirst = this.state === 'unstored';
    const isOneWrite = isFirst && fitsFirstWrite(checkpoint);
    if (isFirst) await this.#store(isOneWrite ? checkpoint : { run: {}, steps: [] });
    if (!this.isStored) return null;
    const run = isOneWrite
      ? { status: checkpoint.run.status ?? 'RUNNING', watched: false }
      : await saveStored();
    if (run) this.#tell(checkpoint, run);
    return run;
  }

  /** Called as its job ends. What the caller has not heard by then, it reads from the database. */
  close(): void {
    this.#stored.resolve(null);
    this.#answered.resolve(undefined);
    this.#ended.resolve(undefined);
  }

  async #store({ run: change, steps, answer }: Checkpoint): Promise<void> {
    const { row, callerWaits, store } = this.#options;
    const run = { ...row, ...change };
    try {
      const isStored = await store({ run, steps, caller: callerWaits ? { answer } : undefined });
      this.state = !isStored ? 'refused' : run.endedAt ? 'whole' : 'begun';
    } catch (error) {
      // What the database refuses is left to the queue, where it fails this run alone, and says why.
      this.state = error instanceof pg.DatabaseError && error.severity === 'ERROR' ? 'refused' : 'doubtful';
      if (this.state === 'doubtful') return this.#stored.resolve(Promise.reject(error));
    }
    if (this.state === 'refused') return this.#stored.resolve(null);
    if (this.state === 'begun') runEvents.emit('queued', factsOf(run));
    this.#stored.resolve({ answered: this.#answered.promise, ended: this.#ended.promise });
  }

  #tell(checkpoint: Checkpoint, { status }: RunState): void {
    const { row, resultOf } = this.#options;
    const { run, steps, answer = null } = checkpoint;
    if (steps.some(({ number }) => number >= MOST_STEPS_KEPT)) this.#steps = undefined;
    this.#steps?.push(...steps.filter(hasFinished));
    if (answer) this.#answered.resolve({ status, answer });
    if (!run.endedAt) return;
    // A transaction reports the end itself.
    if (fitsOneStatement(checkpoint, true))
      runEvents.emit('ended', endingOf({ ...row, trigger: 'WEBHOOK', status, endedAt: run.endedAt }));
    const heard = { status, answer, result: this.#steps && resultOf(this.#steps) };
    this.#answered.resolve(heard);
    this.#ended.resolve(heard);
  }
}

function fitsFirstWrite(checkpoint: Checkpoint): boolean {
  return fitsOneStatement(checkpoint, true) && !checkpoint.effects?.length;
}
