import { setTimeout } from 'node:timers/promises';
import { and, eq } from 'drizzle-orm';
import type { Connector } from '@/lib/connections/connector';
import type { Database } from '@/lib/db/client';
import { parks, runs } from '@/lib/db/schema/runs';
import type { Sandbox } from '@/lib/expressions/sandbox/sandbox';
import type { Answer } from '@/lib/nodes/respond/answer';
import type { Logger } from '@/lib/server/log';
import type { ParkOutcome, RunFailure, Step } from '../data';
import type { ParkOptions, RunDriver, RunEnvironment } from '../run-driver';
import { runWorkflow } from '../run-workflow';
import { storeAnswer } from '../triggers/answers';
import { engineWrites } from './engine-writes';
import { outlastOutage } from './outlast-outage';
import type { RunQueue, Segment } from './run-queue';
import { type Checkpoint, claimRun, closeOpenSteps, saveCheckpoint } from './run-store';

/** A longer wait ends the segment, so that it holds no place in the queue. */
const LONGEST_HELD_WAIT_MS = 5_000;
/** DBOS looks for due work about once a second, so the next segment comes early and waits out the rest. */
const WAKE_EARLY_MS = 2_000;

const INTERNAL_FAILURE: RunFailure = {
  nodeId: null,
  nodeName: null,
  message: "Flowgrid met an internal error. The server's log has it, under this run's id.",
};

export interface SegmentServices {
  db: Database;
  queue: RunQueue;
  sandbox: Sandbox;
  connector: Connector;
  log: Logger;
  /** Aborted when the run is cancelled or the process is stopping. */
  signal: AbortSignal;
}

/** The run has been cancelled, or now belongs to the next segment. */
class SegmentOver extends Error {}

/**
 * Carries a run on from its stored steps, until it ends, meets a long wait or is interrupted.
 * The `steps` rows are the checkpoints: DBOS only sees to it that this is called until it returns.
 * It rejects when the run's state could not be stored.
 */
export async function runSegment(segment: Segment, services: SegmentServices): Promise<void> {
  const { db, sandbox, connector, log, signal } = services;
  const driver = new StoringDriver(segment, services);
  try {
    const run = await outlastOutage(() => claimRun(db, segment), signal, log);
    if (!run) return;
    const place = { workspaceId: segment.workspaceId, environment: run.place.environment };
    const environment: RunEnvironment = {
      vars: run.vars,
      connect: (name, mask) => connector.outboundFor({ ...place, name }, mask),
      respond: (answer) => driver.respond(answer),
    };
    await driver.end(await runWorkflow({ ...run, id: segment.runId, driver, sandbox, environment, signal }));
  } catch (error) {
    if (error instanceof SegmentOver) return;
    // After a cancellation the run takes no more writes, so this hands over only a run that is still open.
    if (signal.aborted) return driver.handOver();
    log.error({ err: error }, 'A run failed on an internal error');
    await driver.abandon();
  }
}

/** Keeps finished steps in memory, and stores them at the next effect, wait or end. */
class StoringDriver implements RunDriver {
  readonly #segment: Segment;
  readonly #services: SegmentServices;
  #unsaved: Step[] = [];

  constructor(segment: Segment, services: SegmentServices) {
    this.#segment = segment;
    this.#services = services;
  }

  async beforeEffect(step: Step): Promise<undefined> {
    await this.#checkpoint({ steps: [step], run: { status: 'RUNNING' } });
  }

  /** The steps that made the answer are stored with it, so a crash cannot make them say something else. */
  async respond(answer: Answer): Promise<void> {
    const also: Checkpoint['also'] = (tx) => storeAnswer(tx, this.#segment.runId, answer);
    await this.#checkpoint({ steps: [], run: { status: 'RUNNING' }, also });
  }

  async wait(step: Step, until: Date): Promise<void> {
    const waiting: Checkpoint = { steps: [{ ...step, status: 'WAITING' }], run: { status: 'WAITING' } };
    const timeLeft = () => until.getTime() - Date.now();
    if (timeLeft() > LONGEST_HELD_WAIT_MS) {
      await this.#save(this.#withSuccessor(waiting, (timeLeft() - WAKE_EARLY_MS) / 1000));
      throw new SegmentOver();
    }
    if (timeLeft() > 0) await this.#checkpoint(waiting);
    while (timeLeft() > 0) await setTimeout(timeLeft(), undefined, { signal: this.#services.signal });
  }

  async park(step: Step, { number, until, onPark }: ParkOptions & { number: number }): Promise<ParkOutcome> {
    const { runId, workspaceId } = this.#segment;
    const { queue } = this.#services;
    const isThis = and(eq(parks.runId, runId), eq(parks.step, step.number), eq(parks.number, number));
    let outcome: ParkOutcome | null | undefined;
    await this.#checkpoint({
      steps: [{ ...step, status: 'WAITING', waitsUntil: until ?? null }],
      run: { status: 'WAITING' },
      also: async (tx) => {
        const row = { runId, workspaceId, step: step.number, number, until };
        const added = await tx.insert(parks).values(row).onConflictDoNothing().returning();
        if (added.length > 0) await onPark?.(tx, engineWrites(queue));
        const [park] = await tx.select().from(parks).where(isThis);
        const left = park?.until ? park.until.getTime() - Date.now() : Number.POSITIVE_INFINITY;
        outcome = park?.outcome ?? (left <= 0 ? { timedOut: true } : null);
        if (outcome) return void (await tx.update(parks).set({ outcome }).where(isThis));
        const next = { ...this.#segment, number: this.#segment.number + 1 };
        await tx.update(runs).set({ asleep: true, segment: next.number }).where(eq(runs.id, runId));
        if (park?.until) await queue.add(tx, next, left / 1000);
      },
    });
    if (!outcome) throw new SegmentOver();
    return outcome;
  }

  async afterStep(step: Step, { mustKeep }: { mustKeep: boolean }): Promise<void> {
    this.#unsaved.push(step);
    // A failed step is stored together with the end of its run.
    if (mustKeep && !step.error) await this.#checkpoint({ steps: [], run: { status: 'RUNNING' } });
  }

  async end(failure: RunFailure | null): Promise<void> {
    const status = failure ? 'FAILED' : 'SUCCEEDED';
    await this.#save({ steps: [], run: { status, failure, endedAt: new Date() } });
  }

  /** Leaves the rest to the next process that takes work. */
  async handOver(): Promise<void> {
    this.#unsaved = this.#unsaved.filter((step) => !step.error);
    await this.#save(this.#withSuccessor({ steps: [], run: {} }));
  }

  /** Fails the run without its unsaved steps, since they may be what the database refused. */
  async abandon(): Promise<void> {
    this.#unsaved = [];
    await this.#save({
      steps: [],
      run: { status: 'FAILED', failure: INTERNAL_FAILURE, endedAt: new Date() },
      also: (tx) => closeOpenSteps(tx, this.#segment.runId, 'FAILED'),
    });
  }

  #withSuccessor({ steps, run }: Checkpoint, delaySeconds?: number): Checkpoint {
    const next = { ...this.#segment, number: this.#segment.number + 1 };
    return {
      steps,
      run: { ...run, segment: next.number },
      also: (tx) => this.#services.queue.add(tx, next, delaySeconds),
    };
  }

  async #checkpoint(checkpoint: Checkpoint): Promise<void> {
    if (!(await this.#save(checkpoint))) throw new SegmentOver();
  }

  async #save(checkpoint: Checkpoint): Promise<boolean> {
    const { db, signal, log } = this.#services;
    const whole = { ...checkpoint, steps: [...this.#unsaved, ...checkpoint.steps] };
    const saved = await outlastOutage(
      () => saveCheckpoint(db, this.#segment, whole, engineWrites(this.#services.queue)),
      signal,
      log,
    );
    this.#unsaved = [];
    return saved;
  }
}
