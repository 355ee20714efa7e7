import { setTimeout as sleep } from 'node:timers/promises';
import { PARAMETER_PREVIEW_SECONDS } from '@/lib/base/limits';
import type { ServerCatalogue } from '@/lib/node-kit/executor';
import type { Connector } from '@/lib/platform/connections/connector';
import type { Database } from '@/lib/platform/db/client';
import { sharesOf } from '@/lib/platform/db/shares';
import { StoredFiles } from '@/lib/platform/files/stored-files';
import { sweepFiles } from '@/lib/platform/files/sweep';
import type { Logger } from '@/lib/platform/log';
import { Sandbox } from '@/lib/platform/sandbox/sandbox';
import type { Keyring } from '@/lib/platform/vault/keyring';
import { Admission } from './cluster/admission';
import { JobsInFlight } from './cluster/jobs-in-flight';
import type { Membership } from './cluster/membership';
import { repeat, type Stop } from './cluster/repeat';
import { runAdmitted } from './cluster/run-admitted';
import { takeOverFromDead } from './cluster/take-over';
import type { CrashRecord } from './cluster/watchdog';
import { engineWrites } from './durable/engine-writes';
import { withoutQuery } from './durable/outlast-outage';
import { pruneRuns } from './durable/retention';
import { inlineRunner } from './durable/run-inline';
import { type Beginning, runJob } from './durable/run-job';
import { type Job, type RunQueue, startRunQueue } from './durable/run-queue';
import { runStarter } from './durable/start-here';
import { closeOpenSteps } from './durable/step-store';
import type { Engine } from './engine';
import { previewNode } from './preview/preview-node';
import { previewParameter } from './preview/preview-parameter';
import { resolveParams } from './preview/resolve-params';
import { DEFAULT_ENGINE_SETTINGS, type EngineSettings } from './settings';
import { awaitFirstChecks } from './triggers/health';
import { isFamilySending } from './waits/family';

const WATCH_MS = 500;
/** Ample for a request that has been let through to leave. */
const SETTLE_MS = 1_000;
const PRUNE_MS = 10 * 60 * 1000;

export interface EngineOptions {
  catalogue: ServerCatalogue;
  /** Already migrated. */
  db: Database;
  databaseUrl: string;
  connector: Connector;
  /** Opens the passwords that an app's run was started with. */
  keyring?: Keyring;
  /** Left out, files are kept in the database. */
  files?: StoredFiles;
  /** The address at which outside systems reach Flowgrid. */
  origin: string;
  log: Logger;
  settings?: Partial<EngineSettings>;
  /** Left out when this process has the database to itself. */
  membership?: Membership;
  /** Left out, a run that kills its process is never given up. */
  crashRecord?: CrashRecord;
}

/** Starts executing queued runs, and resumes those that an earlier process left unfinished. */
export async function startEngine(options: EngineOptions): Promise<Engine> {
  const {
    catalogue,
    db,
    databaseUrl,
    connector,
    keyring,
    origin,
    log,
    membership,
    files = new StoredFiles(db),
  } = options;
  const settings = { ...DEFAULT_ENGINE_SETTINGS, ...options.settings };
  const sandbox = new Sandbox();
  // Half-typed code may never end, and must not hold up runs.
  const typingSandbox = new Sandbox({ seconds: PARAMETER_PREVIEW_SECONDS });
  const inFlight = new JobsInFlight();
  const admission = new Admission({ log, crashRecord: options.crashRecord, roomBytes: settings.roomBytes });
  const shareOf = sharesOf(db, { isEmbedded: !membership });
  const draining = new AbortController();
  let closing: Promise<void> | undefined;

  const runInline = inlineRunner({ db, sandbox, files, catalogue });

  function execute(job: Job, queue: RunQueue, beginning?: Beginning): Promise<void> {
    const runLog = log.child({ runId: job.runId });
    const parts = {
      db: shareOf(job.workspaceId),
      queue,
      engine: engineWrites(catalogue, queue),
      runInline,
      sandbox,
      connector,
      files,
      keyring,
      origin,
    };
    async function work(signal: AbortSignal): Promise<void> {
      const services = { ...parts, signal, draining: draining.signal, log: runLog };
      try {
        await (beginning
          ? runJob(job, { ...services, ...beginning.seat }, beginning)
          : runAdmitted(job, admission, services));
      } catch (error) {
        // Cancelled or taken over: there was nothing left to store.
        if (signal.aborted && !draining.signal.aborted) return;
        runLog.error({ err: error }, 'A run could not be stored, and resumes once this process has stopped');
        // Returning or throwing would tell DBOS that the job is over, and it would never be recovered.
        await new Promise(() => {});
      }
    }
    return inFlight.track(job, work, beginning?.run.stored());
  }
  const queue = await startRunQueue({ db, databaseUrl, log, settings, executorId: membership?.id, execute });

  const warn = (message: string) => (error: unknown) => log.warn({ err: withoutQuery(error) }, message);
  const chores: Stop[] = [
    repeat(
      PRUNE_MS,
      (stopping) => pruneRuns({ db, queue, retentionDays: settings.retentionDays, stopping }),
      warn('Old runs could not be pruned'),
    ),
    repeat(
      PRUNE_MS,
      (stopping) => sweepFiles(db, files, stopping),
      warn('Unused files could not be removed'),
    ),
  ];
  if (membership) {
    const takeOver = async () => {
      const runs = membership.canJudgeOthers() ? await takeOverFromDead(db, queue) : 0;
      if (runs > 0) log.warn({ runs }, 'A process stopped answering, and its runs were queued again');
    };
    chores.push(repeat(membership.beatMs, takeOver, warn('Could not look for dead processes')));
  }
  const stopWatching = repeat(
    WATCH_MS,
    () => inFlight.abortDisowned(db),
    warn('Could not look for cancelled runs'),
  );

  async function close(): Promise<void> {
    draining.abort();
    admission.drain();
    const deadline = setTimeout(() => inFlight.shut(), settings.drainSeconds * 1000);
    await Promise.all(chores.map((stop) => stop()));
    await queue.close();
    clearTimeout(deadline);
    await stopWatching();
    await Promise.all([sandbox.close(), typingSandbox.close(), admission.close()]);
  }

  const writes = engineWrites(catalogue, queue);
  return {
    ...writes,
    files,
    async settle(runId) {
      const deadline = Date.now() + SETTLE_MS;
      while (Date.now() < deadline && (await isFamilySending(db, runId))) await sleep(SETTLE_MS / 20);
    },
    awaitFirstChecks: (workflow) => awaitFirstChecks(db, workflow),
    async abort(runId) {
      inFlight.abortRun(runId);
      await closeOpenSteps(db, runId, 'CANCELLED');
    },
    startHere: runStarter({ db, queue, catalogue, admission, execute }),
    preview: (request) => previewNode(request, { catalogue, sandbox }, files.temporary(request.workspaceId)),
    previewParameter: (request) => previewParameter(request, { catalogue, sandbox: typingSandbox }),
    resolveParams: (request) => resolveParams(request, { catalogue, sandbox: typingSandbox }),
    close() {
      closing ??= close();
      return closing;
    },
  };
}
