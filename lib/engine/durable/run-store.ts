import { and, eq, inArray, type Placeholder, type SQL, sql } from 'drizzle-orm';
import type { JsonObject } from '@/lib/base/json';
import type { RunStatus } from '@/lib/base/terms/statuses';
import type { Answer } from '@/lib/node-kit/answer';
import { type Database, type Transaction, transaction } from '@/lib/platform/db/client';
import { runDetails, runs, steps } from '@/lib/platform/db/schema/runs';
import type { Sealed } from '@/lib/platform/vault/keyring';
import { readRunVariables } from '@/lib/platform/vault/variables';
import type { RunFailure, Step } from '@/lib/workflow/run';
import type { EngineWrites } from '../engine';
import { addUsage } from '../metering/usage';
import type { PastStep, RunPlace, RunRequest } from '../run/run-driver';
import { storeAnswer } from '../triggers/answers';
import { lockCaller } from '../waits/call-result';
import { readWaits, type Wait } from '../waits/wait-store';
import { announce, announcement } from './announce';
import { itemColumns, unpackSteps } from './read-steps';
import { documentToRun } from './run-document';
import { runEnded } from './run-ended';
import type { Job } from './run-queue';
import { forgetEffects, insertEffects, insertSteps, readEffects, type StoredEffect } from './step-store';

const OPEN_RUN: RunStatus[] = ['QUEUED', 'RUNNING', 'WAITING', 'PAUSED'];

export type StoredRun = Pick<
  RunRequest,
  'document' | 'triggerNodeId' | 'input' | 'past' | 'isTest' | 'excerpt'
> & {
  place: RunPlace;
  callbackKey: string;
  sealedPasswords?: Sealed | null;
  vars: JsonObject;
  waits: Wait[];
  isPaused: boolean;
  isWatched: boolean;
};

export interface Checkpoint {
  steps: readonly Step[];
  effects?: readonly StoredEffect[];
  /** The steps that finish with this write. Their output holds all that their records did, so those go. */
  settled?: readonly number[];
  /** What a Respond node has said since the last write. */
  answer?: Answer;
  run: {
    status?: RunStatus;
    failure?: RunFailure | null;
    endedAt?: Date;
    job?: number;
  };
  /** More work for the same transaction. `status` is the run's, after this write. */
  also?(tx: Transaction, status: RunStatus): Promise<void>;
}

/** The run, after a checkpoint. */
export type RunState = { status: RunStatus; watched: boolean };

/** Marks a queued run as running, and reads it. Null when it has ended or moved on to a later job. */
export async function claimRun(db: Database, job: Job): Promise<StoredRun | null> {
  const [run] = await db
    .update(runs)
    .set({
      asleep: false,
      status: sql`case when ${runs.status} = 'QUEUED' then 'RUNNING' else ${runs.status} end`,
    })
    .where(isOwnedBy(job))
    .returning();
  if (!run) return null;
  await announce(db, run);
  const document = await documentToRun(db, run);
  if (!document) return null;
  const { status, startedAt, waitsUntil, finishOrder, keyPrefix, inFlight, repeats } = steps;
  const stored = await db
    .select({ ...itemColumns, status, startedAt, waitsUntil, finishOrder, keyPrefix, inFlight, repeats })
    .from(steps)
    .where(eq(steps.runId, run.id));
  const past: PastStep[] = [];
  for (const { input: _, ...step } of unpackSteps(stored)) past[step.number] = { ...step, records: [] };
  for (const effect of stored.length > 0 ? await readEffects(db, run.id) : [])
    past[effect.step]?.records?.push(effect);
  const waits = stored.length > 0 ? await readWaits(db, run.id) : [];
  const { triggerNodeId, input, environment, depth, callbackKey } = run;
  const vars = await readRunVariables(db, run.workspaceId, environment);
  const place = { workspaceId: run.workspaceId, workflowId: run.workflowId, environment, depth };
  return {
    document,
    triggerNodeId,
    input,
    past,
    place,
    callbackKey,
    vars,
    waits,
    isTest: run.version === null,
    excerpt: run.excerpt,
    isPaused: run.status === 'PAUSED',
    sealedPasswords: run.passwords,
    isWatched: run.watched,
  };
}

/** Writes all of it, or resolves to null when the run is no longer this job's. Safe to repeat. */
export function saveCheckpoint(
  db: Database,
  job: Job,
  checkpoint: Checkpoint,
  engine: EngineWrites,
): Promise<RunState | null> {
  const wanted = checkpoint.run.status ?? runs.status;
  // Only its end takes a run out of a pause.
  const status = checkpoint.run.endedAt
    ? checkpoint.run.status
    : sql`case when ${runs.status} = 'PAUSED' then 'PAUSED' else ${wanted} end`;
  return transaction(db, async (tx) => {
    if (checkpoint.run.endedAt) await lockCaller(tx, job.runId);
    // This locks the run's row, so a cancellation comes wholly before or wholly after.
    const [run] = await tx
      .update(runs)
      .set({ ...checkpoint.run, status })
      .where(isOwnedBy(job))
      .returning({
        workspaceId: runs.workspaceId,
        workflowId: runs.workflowId,
        status: runs.status,
        watched: runs.watched,
        ...announcement(),
      });
    if (!run) return null;
    const newSteps = await insertSteps(tx, job, checkpoint.steps);
    if (newSteps > 0) await addUsage(tx, run, { steps: newSteps });
    await insertEffects(tx, checkpoint.effects ?? []);
    await forgetEffects(tx, job.runId, checkpoint.settled ?? []);
    if (checkpoint.answer) await storeAnswer(tx, job.runId, checkpoint.answer);
    await checkpoint.also?.(tx, run.status);
    if (checkpoint.run.endedAt) {
      // Storing large steps is part of the time that a run takes.
      const [ended] = await tx
        .update(runs)
        .set({ endedAt: new Date() })
        .where(eq(runs.id, job.runId))
        .returning(runDetails);
      if (ended) await runEnded(tx, ended, engine);
    }
    return { status: run.status, watched: run.watched };
  });
}

export function isOwnedBy({
  runId,
  number,
}: {
  runId: string | Placeholder;
  number: number | Placeholder;
}): SQL | undefined {
  return and(eq(runs.id, runId), eq(runs.job, number), inArray(runs.status, OPEN_RUN));
}
