import { eq } from 'drizzle-orm';
import { crashes } from '@/lib/platform/db/schema/crashes';
import { outlastOutage } from '../durable/outlast-outage';
import { type JobServices, runJob } from '../durable/run-job';
import type { Job } from '../durable/run-queue';
import { StoringDriver } from '../durable/storing-driver';
import { type Admission, MOST_CRASHES } from './admission';
import { supersede } from './take-over';
import { weighRun } from './weigh-run';

const KILLS_ITS_PROCESS =
  `Flowgrid ran out of memory or stopped answering ${MOST_CRASHES} times while it executed this run, the last time with no other run beside it. ` +
  'Have it work on less data at a time, or give Flowgrid more memory.';

/** Runs a job once the process has room for it. Until then, none of its data is read. */
export async function runAdmitted(job: Job, admission: Admission, services: JobServices): Promise<void> {
  const { db, queue, signal, log } = services;
  const weight = await outlastOutage(() => weighRun(db, job.runId), signal, log);
  if (!weight) return;
  if (weight.crashes >= MOST_CRASHES) {
    log.error('A run kept bringing its process down, and has been failed');
    return new StoringDriver(job, services).abandon(KILLS_ITS_PROCESS);
  }
  const seat = await admission.admit(job, weight, signal);
  if (!seat) return void (await outlastOutage(() => supersede(db, queue, job), signal, log));
  try {
    const storedBytes = weight.inputBytes + weight.storedBytes;
    await runJob(job, { ...services, draining: seat.draining, budget: seat.budget, storedBytes });
  } finally {
    seat.leave();
  }
  // It came to its end or to a wait, so the crashes were another's doing.
  if (weight.crashes > 0 && !seat.draining.aborted)
    await outlastOutage(() => db.delete(crashes).where(eq(crashes.runId, job.runId)), signal, log);
}
