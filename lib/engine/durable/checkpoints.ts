import { isLongerThan } from '@/lib/base/json';
import { hasFinished } from '@/lib/base/terms/statuses';
import type { Answer } from '@/lib/node-kit/answer';
import type { Database } from '@/lib/platform/db/client';
import type { Logger } from '@/lib/platform/log';
import { HEAVY_BYTES, rightOfWay } from '@/lib/platform/right-of-way';
import type { EffectRecord, Step } from '@/lib/workflow/run';
import type { EngineWrites } from '../engine';
import { fitsOneStatement, saveCheckpointAtOnce } from './checkpoint-at-once';
import type { NewRun } from './new-run';
import { outlastOutage } from './outlast-outage';
import type { RunInline } from './run-inline';
import type { Job, RunQueue } from './run-queue';
import { type Checkpoint, type RunState, saveCheckpoint } from './run-store';
import type { StoredEffect } from './step-store';
import { type NumberedCall, storeEndedCalls } from './store-ended-calls';

/** So that the steps between two effects cost one commit. */
const KEEP_MS = 5;

type Change = Omit<Checkpoint, 'steps' | 'effects' | 'settled' | 'answer'>;

/** The run has been cancelled, or now belongs to the next job. */
export class JobOver extends Error {}

export interface StoreServices {
  db: Database;
  queue: RunQueue;
  engine: EngineWrites;
  /** For the calls that need no stored run. Left out, all get one. */
  runInline?: RunInline;
  log: Logger;
  /** Aborted when the run is cancelled or taken over, or the time for draining is up. */
  signal: AbortSignal;
  /** Aborted when the process is stopping: steps in flight may finish, and no other starts. */
  draining: AbortSignal;
}

/** Writes a job's steps. Writes take turns, so what is stored is always the run as it stood at some moment. */
export class Checkpoints {
  /** As of the last write. */
  isPaused = false;
  isWatched = false;
  /** When the last write began. 0 if it did not go through. */
  lastWrittenAt = Date.now();
  /** The calls that were made in memory, and go with the next write. */
  readonly calls = new Set<NumberedCall>();
  readonly #job: Job;
  readonly #services: StoreServices;
  readonly #newRun: NewRun | undefined;
  readonly #unsaved = new Map<number, Step>();
  /** The unfinished steps that have a row, whose input need not travel again with each item. */
  readonly #stored = new Set<number>();
  readonly #effects = new Set<StoredEffect>();
  /** The unfinished steps that have rows in `effects`, or may have. */
  readonly #recorded = new Set<number>();
  #answer: Answer | undefined;
  #unkept = 0;
  /** A write that has been put off, in the hope that it can go with the next. */
  #owed: { run: Change['run']; dueAt: number; timer: NodeJS.Timeout } | undefined;
  #lastTurn: Promise<unknown> = Promise.resolve();
  /** The last write in line, while it has not begun and sets at most a status. */
  #open: { change: Change; turn: Promise<boolean> } | undefined;

  constructor(job: Job, services: StoreServices, newRun?: NewRun) {
    this.#job = job;
    this.#services = services;
    this.#newRun = newRun;
  }

  /** Keeps a step for the next write. */
  note(step: Step): void {
    this.#unsaved.set(step.number, step);
    if (!hasFinished(step)) return;
    for (const effect of this.#effects) if (effect.step === step.number) this.#effects.delete(effect);
  }

  record(step: number, record: EffectRecord): void {
    const { runId, workspaceId } = this.#job;
    this.#effects.add({ ...record, runId, workspaceId, step });
  }

  /** The first answer stays. */
  noteAnswer(answer: Answer): void {
    this.#answer ??= answer;
  }

  hasRow(step: number): boolean {
    return this.#stored.has(step);
  }

  /** Tells of the steps that an earlier job left unfinished. */
  restore(numbers: readonly number[]): void {
    for (const number of numbers) {
      this.#stored.add(number);
      this.#recorded.add(number);
    }
  }

  /** Whether something that must be kept has yet to be committed. */
  get hasUnkept(): boolean {
    return this.#unkept > 0;
  }

  /** Nothing may leave a run that a crash, or a refusal of its first write, would have begin again. */
  get mustWriteFirst(): boolean {
    return this.hasUnkept || this.#newRun?.isStored === false;
  }

  /** For what is noted and may not be lost. It waits a moment for the run's next write. */
  keep(run?: Pick<Change['run'], 'status'>): void {
    this.#unkept++;
    this.writeWithin(KEEP_MS, run);
  }

  /** Has what is noted written within `ms`: by the run's next write, or else by one of its own. */
  writeWithin(ms: number, run: Pick<Change['run'], 'status'> = {}): void {
    const dueAt = Math.min(Date.now() + ms, this.#owed?.dueAt ?? Number.POSITIVE_INFINITY);
    if (dueAt === this.#owed?.dueAt) return void Object.assign(this.#owed.run, run);
    // What it fails to write stays noted, so the run's own next write meets whatever refused this one.
    const timer = setTimeout(() => this.write({ run: {} }).catch(() => {}), ms);
    this.#owed = { run: { ...this.#takeOwed(), ...run }, dueAt, timer };
  }

  /** Called as the job ends. */
  discard(): void {
    this.#takeOwed();
    this.#unsaved.clear();
    this.#effects.clear();
    this.calls.clear();
    this.#answer = undefined;
  }

  /** Throws `JobOver` when the run is no longer this job's. */
  async require(change: Change): Promise<void> {
    if (!(await this.write(change))) throw new JobOver();
  }

  /** Writes that wait their turn together become one commit, unless they do more than set a status. */
  write({ run, also }: Change): Promise<boolean> {
    const change = { run: { ...this.#takeOwed(), ...run }, also };
    const canShare = !change.also && Object.keys(change.run).every((field) => field === 'status');
    if (canShare && this.#open) {
      this.#open.change.run = { ...this.#open.change.run, ...change.run };
      return this.#open.turn;
    }
    const turn = this.#lastTurn.then(() => {
      if (this.#open?.change === change) this.#open = undefined;
      return this.#write(change);
    });
    this.#open = canShare ? { change, turn } : undefined;
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }

  #takeOwed(): Change['run'] | undefined {
    const owed = this.#owed;
    clearTimeout(owed?.timer);
    this.#owed = undefined;
    return owed?.run;
  }

  async #write(change: Change): Promise<boolean> {
    const { signal, log } = this.#services;
    const steps = [...this.#unsaved.values()];
    const effects = [...this.#effects];
    const rows = steps.map((step) => (this.#stored.has(step.number) ? { ...step, input: {} } : step));
    for (const { step } of effects) this.#recorded.add(step);
    const settled = steps.flatMap((step) =>
      hasFinished(step) && this.#recorded.has(step.number) ? step.number : [],
    );
    const checkpoint: Checkpoint = { steps: rows, effects, settled, answer: this.#answer, ...change };
    const calls = [...this.calls];
    if (calls.length > 0) {
      checkpoint.also = async (tx, status) => {
        await storeEndedCalls(tx, this.#job, calls);
        await change.also?.(tx, status);
      };
    }
    const save = () => outlastOutage(() => this.#save(checkpoint), signal, log);
    const [startedAt, unkept] = [Date.now(), this.#unkept];
    const isHeavy = () =>
      isLongerThan([rows.map(({ output }) => output), effects, this.#newRun?.unstoredInput], HEAVY_BYTES);
    const run = await rightOfWay
      .inTurn(isHeavy, () => this.#newRun?.save(checkpoint, save) ?? save())
      .catch((error) => {
        this.lastWrittenAt = 0;
        throw error;
      });
    for (const step of steps) {
      if (this.#unsaved.get(step.number) === step) this.#unsaved.delete(step.number);
      this.#stored[hasFinished(step) ? 'delete' : 'add'](step.number);
    }
    for (const number of settled) this.#recorded.delete(number);
    for (const effect of effects) this.#effects.delete(effect);
    for (const call of calls) this.calls.delete(call);
    if (checkpoint.answer) this.#answer = undefined;
    if (run) this.#unkept -= unkept;
    this.isPaused = run?.status === 'PAUSED';
    this.isWatched = run?.watched ?? false;
    this.lastWrittenAt = run ? startedAt : 0;
    return run !== null;
  }

  #save(checkpoint: Checkpoint): Promise<RunState | null> {
    const { db, engine } = this.#services;
    return fitsOneStatement(checkpoint, this.#newRun !== undefined)
      ? saveCheckpointAtOnce(db, this.#job, checkpoint)
      : saveCheckpoint(db, this.#job, checkpoint, engine);
  }
}
