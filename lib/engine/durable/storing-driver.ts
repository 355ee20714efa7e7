import { eq } from 'drizzle-orm';
import { isLongerThan, type Json } from '@/lib/base/json';
import { hasFinished } from '@/lib/base/terms/statuses';
import type { Answer } from '@/lib/node-kit/answer';
import { StepFailure } from '@/lib/node-kit/step-failure';
import type { Transaction } from '@/lib/platform/db/client';
import { runs } from '@/lib/platform/db/schema/runs';
import type { RunFailure, Step, WaitOutcome } from '@/lib/workflow/run';
import type { EngineWrites } from '../engine';
import { deferred } from '../run/deferred';
import type { EffectStore, RunDriver, WaitOptions } from '../run/run-driver';
import { answersHere, type StepAnswer } from '../waits/answers-here';
import { CallsInMemory } from '../waits/calls-in-memory';
import { awaitsQueuedCall, cancelIfOrphaned } from '../waits/family';
import type { Read, StepCall } from '../waits/stored-waits';
import { openWait, refreshWaits, storeWait, type Wait } from '../waits/wait-store';
import { Checkpoints, JobOver, type StoreServices } from './checkpoints';
import { engineWrites } from './engine-writes';
import { IdleSteps } from './idle-steps';
import { outlastOutage } from './outlast-outage';
import { runEnded } from './run-ended';
import { lastPausedAt } from './run-events';
import type { Beginning } from './run-job';
import type { Job } from './run-queue';
import type { StoredRun } from './run-store';
import { closeOpenSteps } from './step-store';

/** A longer wait ends the job, so that it holds no place in the queue. */
const LONGEST_WAIT_IN_JOB_MS = 5_000;
/** DBOS looks for due work about once a second, so the next job comes early and waits out the rest. */
const WAKE_EARLY_MS = 2_000;
/** How often a run that is busy looks for a pause, or for the answer to a waiting step. */
const LOOK_MS = 500;
/**
 * The next job would have to read every step and call again. So a job stays through a wait of this long for each
 * of those, which is many times their cost, and a run that waits in every round spends little of its time on replays.
 */
const PATIENCE_MS_PER_STEP = 1;
const CALLS_PER_CHECKPOINT = 100;
/** Someone who watches sees the steps this soon, with one write for all that a fast run does meanwhile. */
const SHOW_MS = 200;
/** A new run that ends sooner than this is stored with one write. */
const UNSTORED_MS = 200;
/** Work on more data than this may take long, or end the process, so what must be kept does not wait for it. */
const LITTLE_CHARACTERS = 64_000;
/** A larger output is stored while the next step works. Saved up, such outputs would hold the database for long. */
const LARGE_CHARACTERS = 500_000;

const keyOf = ({ step, number }: Pick<Wait, 'step' | 'number'>): string => `${step} ${number}`;

/** Keeps finished steps in memory, and stores them at the next effect, wait or end. */
export class StoringDriver implements RunDriver {
  readonly #job: Job;
  readonly #services: StoreServices;
  readonly #checkpoints: Checkpoints;
  readonly #waits = new Map<string, Wait>();
  readonly #idle = new IdleSteps((wait) => Boolean(this.#waits.get(keyOf(wait))?.outcome));
  /** The steps whose effect is under way. */
  readonly #busy = new Set<number>();
  /** Stored only with the end of the run, so that no resumed run meets one. */
  readonly #failed: Step[] = [];
  /** The unfinished steps that have made a call in memory. */
  readonly #calledInMemory = new Set<number>();
  #callsInMemory: CallsInMemory | undefined;
  /** How many steps and waits a new job would have to read. */
  #pastSize = 0;
  /** Resolved when a step becomes idle, or gets its answer. */
  #news = deferred<void>();
  #lookedAt = Date.now();

  readonly effects: EffectStore = {
    record: (step, record) => this.#checkpoints.record(step, record),
    note: (step) => this.#checkpoints.note({ ...step }),
    save: (step) => this.#save(step),
    mustSaveFirst: () => this.#checkpoints.mustWriteFirst,
    maySend: () => !this.#services.draining.aborted && !this.#checkpoints.isPaused,
    hold: (step) => this.#hold(step),
  };

  constructor(job: Job, services: StoreServices, beginning?: Beginning) {
    this.#job = job;
    this.#services = services;
    this.#checkpoints = new Checkpoints(job, services, beginning?.run);
    // A caller that does not wait for the run waits for it to be stored.
    if (beginning?.run.callerWaits) this.#checkpoints.writeWithin(UNSTORED_MS);
    else if (beginning) this.#checkpoints.keep();
  }

  restore({ past = [], waits, isPaused, isWatched, place }: StoredRun): void {
    const { db, engine, runInline, signal, log } = this.#services;
    const read: Read = (query) => outlastOutage(() => query(db), signal, log);
    const caller = { ...place, id: this.#job.runId };
    this.#callsInMemory =
      runInline && new CallsInMemory(caller, { catalogue: engine.catalogue, read, runInline });
    this.#pastSize = past.length + waits.length;
    answersHere.on(this.#job.runId, this.#hear);
    this.#checkpoints.restore(past.flatMap((step, number) => (step && !hasFinished(step) ? number : [])));
    for (const wait of waits) this.#waits.set(keyOf(wait), wait);
    this.#checkpoints.isPaused = isPaused;
    this.#checkpoints.isWatched = isWatched;
  }

  close(): void {
    answersHere.off(this.#job.runId, this.#hear);
    this.#checkpoints.discard();
  }

  onStart(step: Step): void {
    if (!this.#checkpoints.isWatched) return;
    this.#checkpoints.note({ ...step });
    this.#checkpoints.writeWithin(SHOW_MS);
  }

  async isPaused(): Promise<boolean> {
    if (this.#services.draining.aborted) return true;
    const isStale = this.#checkpoints.lastWrittenAt <= Math.max(Date.now() - LOOK_MS, lastPausedAt());
    if (isStale) await this.#checkpoints.require({ run: {} });
    return this.#checkpoints.isPaused;
  }

  /** What is stored before an effect is stored by `effects.save`, or with a wait. */
  async beforeEffect(step: Step): Promise<undefined> {
    this.#busy.add(step.number);
  }

  /** The steps that made the answer are stored with it, so a crash cannot make them say something else. */
  async respond(answer: Answer): Promise<void> {
    this.#checkpoints.noteAnswer(answer);
    this.#checkpoints.keep();
  }

  async waitUntil(step: Step, until: Date): Promise<void> {
    this.#noteWaiting(step);
    if (until.getTime() <= Date.now()) return;
    await this.#checkpoints.require({ run: { status: this.#waitingStatus() } });
    await this.#idleUntil(until.getTime());
  }

  async waitForAnswer(
    step: Step,
    { number, until = null, call, onBegin }: WaitOptions & { number: number },
  ): Promise<WaitOutcome> {
    const { runId, workspaceId } = this.#job;
    const fresh: Wait = { runId, workspaceId, step: step.number, number, until, outcome: null };
    const current = () => this.#waits.get(keyOf(fresh)) ?? fresh;
    let lendsPlace = false;
    if (current() === fresh) {
      this.#pastSize++;
      const outcome = call && (await this.#callInMemory(step, number, call));
      if (outcome) return outcome;
      await this.#whenFree(step, async () => {
        this.#noteWaiting({ ...step, waitsUntil: until });
        await this.#checkpoints.require({
          run: { status: this.#waitingStatus() },
          also: async (tx, status) => {
            if (status === 'PAUSED') return;
            // With nothing else to do, the caller would only keep its callee out of the queue.
            lendsPlace = call?.waits === true && this.#busy.size + this.#idle.count === 0;
            const engine = lendsPlace ? this.#lendingEngine() : this.#services.engine;
            this.#waits.set(keyOf(fresh), await openWait(tx, fresh, () => onBegin?.(tx, engine)));
          },
        });
        return !this.#checkpoints.isPaused;
      });
    }
    for (let wait = current(); ; wait = current()) {
      if (wait.outcome) this.#waits.delete(keyOf(wait));
      if (wait.outcome && 'refusal' in wait.outcome) throw StepFailure.restore(wait.outcome.refusal);
      if (wait.outcome) return wait.outcome;
      this.#noteWaiting({ ...step, waitsUntil: wait.until });
      const patience = Math.max(this.#patience(), lendsPlace ? LOOK_MS : 0);
      await this.#idleUntil(wait.until?.getTime() ?? Number.POSITIVE_INFINITY, wait, patience);
    }
  }

  async remember(step: Step, number: number, work: () => Promise<Json>): Promise<Json> {
    const known = this.#waits.get(keyOf({ step: step.number, number }))?.outcome;
    if (known && 'refusal' in known) throw StepFailure.restore(known.refusal);
    if (known && 'value' in known) return known.value;
    const { runId, workspaceId } = this.#job;
    const store = async (outcome: Wait['outcome']) => {
      const wait: Wait = { runId, workspaceId, step: step.number, number, until: null, outcome };
      this.#checkpoints.note({ ...step, inFlight: null });
      await this.#checkpoints.require({ run: { status: 'RUNNING' }, also: (tx) => storeWait(tx, wait) });
    };
    const value = await work().catch(async (error) => {
      // A retry of the node comes after it, and would otherwise be read in its place.
      if (error instanceof StepFailure && !this.#services.signal.aborted)
        await store({ refusal: error.stepError });
      throw error;
    });
    await store({ timedOut: false, value });
    return value;
  }

  hasWaited(step: number, number: number): boolean {
    return this.#waits.has(keyOf({ step, number }));
  }

  async afterStep(step: Step, { mustKeep }: { mustKeep: boolean }): Promise<void> {
    this.#busy.delete(step.number);
    this.#pastSize++;
    // Nothing of it is stored, so after a crash all of it can be computed again.
    const isComputed = this.#calledInMemory.delete(step.number) && !this.#checkpoints.hasRow(step.number);
    if (step.error) return void this.#failed.push(step);
    this.#checkpoints.note(step);
    const checkpoints = this.#checkpoints;
    if (mustKeep && !isComputed) checkpoints.keep({ status: 'RUNNING' });
    else if (checkpoints.isWatched) checkpoints.writeWithin(SHOW_MS);
    if (!isLongerThan(step.output, LITTLE_CHARACTERS)) return;
    if (checkpoints.hasUnkept) await checkpoints.require({ run: {} });
    else if (isLongerThan(step.output, LARGE_CHARACTERS)) checkpoints.writeWithin(0);
  }

  async stall(inFlight: number, change: Promise<void>): Promise<void> {
    const { isPaused } = this.#checkpoints;
    if (!isPaused && this.#idle.releaseOver()) return;
    const isIdle = this.#idle.count === inFlight;
    if (isIdle && this.#services.draining.aborted) {
      await this.handOver();
      throw new JobOver();
    }
    const timeLeft = isPaused ? Number.POSITIVE_INFINITY : this.#idle.soonest - Date.now();
    const isLong = isIdle && timeLeft > Math.max(LONGEST_WAIT_IN_JOB_MS, this.#patience());
    const patienceLeft = isPaused ? 0 : this.#idle.awaitedUntil - Date.now();
    if (isLong && patienceLeft <= 0) return this.#look({ maySleep: true });

    const listens = isPaused || this.#idle.waits.length > 0;
    const nextLook = listens ? this.#lookedAt + LOOK_MS - Date.now() : LONGEST_WAIT_IN_JOB_MS;
    const nap = Math.min(timeLeft, nextLook, isLong ? patienceLeft : Number.POSITIVE_INFINITY);
    if (nap <= 0) return listens ? this.#look({ maySleep: false }) : undefined;
    this.#news = deferred();
    const timer = setTimeout(this.#news.resolve, nap);
    await Promise.race([change, this.#news.promise]);
    clearTimeout(timer);
  }

  async end(failure: RunFailure | null): Promise<void> {
    for (const step of this.#failed) this.#checkpoints.note(step);
    await this.#checkpoints.write({
      run: { status: failure ? 'FAILED' : 'SUCCEEDED', failure, endedAt: new Date() },
      also: failure ? (tx) => closeOpenSteps(tx, this.#job.runId, 'CANCELLED') : undefined,
    });
  }

  /** Leaves the rest to the next process that takes work. */
  async handOver(): Promise<void> {
    const next = this.#successor();
    await this.#checkpoints.write({
      run: { job: next.number },
      also: (tx) => this.#services.queue.add(tx, next),
    });
  }

  /** Fails the run without its unsaved steps, since they may be what the database refused. */
  async abandon(message: string): Promise<void> {
    if (this.#checkpoints.hasUnkept) await this.#checkpoints.write({ run: {} }).catch(() => {});
    this.#checkpoints.discard();
    await this.#checkpoints.write({
      run: { status: 'FAILED', failure: { nodeId: null, nodeName: null, message }, endedAt: new Date() },
      also: (tx) => closeOpenSteps(tx, this.#job.runId, 'FAILED'),
    });
  }

  #save(step: Step): Promise<void> {
    this.#busy.add(step.number);
    this.#checkpoints.note({ ...step });
    return this.#checkpoints.require({ run: { status: 'RUNNING' } });
  }

  async #callInMemory(step: Step, number: number, call: StepCall): Promise<WaitOutcome | undefined> {
    const checkpoints = this.#checkpoints;
    if (checkpoints.calls.size >= CALLS_PER_CHECKPOINT) await this.#save(step);
    if (!this.#callsInMemory?.mayMake(call) || (await this.isPaused())) return undefined;
    const ended = await this.#callsInMemory.make(call, checkpoints.lastWrittenAt);
    if (!ended) return undefined;
    this.#calledInMemory.add(step.number);
    checkpoints.note({ ...step });
    checkpoints.calls.add({ ...ended, number });
    return ended.outcome;
  }

  #lendingEngine(): EngineWrites {
    const { engine, queue } = this.#services;
    return engineWrites(engine.catalogue, { ...queue, add: queue.addInPlace });
  }

  /** Only `stall` lets the step go on, so that it cannot do so while the job is going to sleep. */
  readonly #hear = (answer: StepAnswer): void => {
    const wait = this.#waits.get(keyOf(answer));
    if (wait) this.#waits.set(keyOf(wait), { ...wait, ...answer });
    this.#news.resolve();
  };

  /** Holds the step until `begin` finds the run not paused. A process that is stopping begins nothing. */
  async #whenFree(step: Step, begin: () => Promise<boolean>): Promise<void> {
    while (this.#services.draining.aborted || !(await begin())) await this.#hold(step);
  }

  #hold(step: Step): Promise<void> {
    this.#noteWaiting(step);
    return this.#idleUntil(this.#services.draining.aborted ? Number.POSITIVE_INFINITY : 0);
  }

  /** An answer is written under the same lock on the run, so either it is seen here or its writer sees the run asleep. */
  async #look({ maySleep }: { maySleep: boolean }): Promise<void> {
    let sleeps = false;
    await this.#checkpoints.require({
      run: maySleep ? { status: 'WAITING' } : {},
      also: async (tx, status) => {
        for (const wait of await refreshWaits(tx, this.#job.runId, this.#idle.waits)) {
          this.#waits.set(keyOf(wait), wait);
        }
        // It may be waiting for the very place, or the memory, that this job holds.
        if (this.#idle.awaitedUntil > Date.now() && (await awaitsQueuedCall(tx, this.#job.runId, LOOK_MS)))
          this.#idle.losePatience();
        const hasWork = this.#checkpoints.isPaused || this.#idle.isAnyOver;
        sleeps = maySleep && (status === 'PAUSED' || !hasWork);
        if (sleeps) await (status === 'PAUSED' ? this.#restOrEnd(tx) : this.#sleep(tx, this.#idle.soonest));
      },
    });
    if (sleeps) throw new JobOver();
    this.#lookedAt = Date.now();
    if (!this.#checkpoints.isPaused) this.#idle.releaseOver();
  }

  async #restOrEnd(tx: Transaction): Promise<void> {
    const orphan = await cancelIfOrphaned(tx, this.#job.runId);
    if (orphan) await runEnded(tx, orphan, this.#services.engine);
    else await this.#sleep(tx, Number.POSITIVE_INFINITY);
  }

  async #sleep(tx: Transaction, until: number): Promise<void> {
    const next = this.#successor();
    await tx.update(runs).set({ asleep: true, job: next.number }).where(eq(runs.id, next.runId));
    if (!Number.isFinite(until)) return;
    await this.#services.queue.add(tx, next, Math.max(0, until - Date.now() - WAKE_EARLY_MS) / 1000);
  }

  #idleUntil(until: number, wait?: Wait, patience = 0): Promise<void> {
    this.#news.resolve();
    return this.#idle.add(until, wait, patience);
  }

  #patience(): number {
    return this.#pastSize * PATIENCE_MS_PER_STEP;
  }

  #noteWaiting(step: Step): void {
    this.#busy.delete(step.number);
    this.#checkpoints.note({ ...step, status: 'WAITING' });
  }

  #waitingStatus(): 'RUNNING' | 'WAITING' {
    return this.#busy.size > 0 ? 'RUNNING' : 'WAITING';
  }

  #successor(): Job {
    return { ...this.#job, number: this.#job.number + 1 };
  }
}
