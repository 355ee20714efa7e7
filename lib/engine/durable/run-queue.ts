import { DBOS, DBOSClient, type DLogger } from '@dbos-inc/dbos-sdk';
import type { Transaction } from '@/lib/db/client';
import type { Logger } from '@/lib/server/log';

// Queued work is stored under these names, and a change to any of them would strand it.
const APPLICATION = 'flowgrid';
const APPLICATION_VERSION = '1';
const QUEUE = 'runs';
const WORKFLOW = 'runSegment';

const RUNS_PER_PROCESS = 100;
const RUNS_PER_WORKSPACE = 50;
const POLL_MS = 50;
const SHUTDOWN_MS = 3_000;

/** One stretch of a run, executed by one DBOS workflow. */
export interface Segment {
  runId: string;
  workspaceId: string;
  number: number;
}

export interface RunQueue {
  /** The segment is queued if and when `tx` commits. */
  add(tx: Transaction, segment: Segment, delaySeconds?: number): Promise<void>;
  /** Takes no more segments, and gives those in hand a moment to return. */
  close(): Promise<void>;
}

interface RunQueueOptions {
  databaseUrl: string;
  log: Logger;
  /** Called again for the same segment if the process dies before it returns. */
  execute(segment: Segment, queue: RunQueue): Promise<void>;
}

/** DBOS is a singleton, so a process has one queue at a time. */
export async function startRunQueue({ databaseUrl, log, execute }: RunQueueOptions): Promise<RunQueue> {
  const shared = {
    systemDatabaseUrl: databaseUrl,
    logger: quietLogger(log),
    // DBOS would set this with SET, which on the embedded database applies to every connection.
    systemDatabaseIdleTransactionTimeoutMs: 0,
  };
  const client = await DBOSClient.create({ ...shared, applicationName: APPLICATION });
  const queue: RunQueue = {
    async add(tx, segment, delaySeconds) {
      const options = {
        queueName: QUEUE,
        workflowName: WORKFLOW,
        workflowID: `${segment.runId}-${segment.number}`,
        appVersion: APPLICATION_VERSION,
        queuePartitionKey: segment.workspaceId,
        delaySeconds,
      };
      await client.enqueueInTransaction(tx.$client, options, segment);
    },
    async close() {
      await DBOS.shutdown({ deregister: true, workflowCompletionTimeoutMS: SHUTDOWN_MS });
      await client.destroy();
    },
  };

  DBOS.setConfig({
    ...shared,
    name: APPLICATION,
    applicationVersion: APPLICATION_VERSION,
    useListenNotify: false,
  });
  DBOS.registerWorkflow((segment: Segment) => execute(segment, queue), {
    name: WORKFLOW,
    // However often the process dies, an acknowledged run is never given up.
    maxRecoveryAttempts: 2 ** 31 - 2,
  });
  try {
    await DBOS.launch();
    await DBOS.registerQueue(QUEUE, {
      workerConcurrency: RUNS_PER_PROCESS,
      partitionWorkerConcurrency: RUNS_PER_WORKSPACE,
      minPollingIntervalMs: POLL_MS,
      onConflict: 'always_update',
    });
  } catch (error) {
    await queue.close();
    throw error;
  }
  return queue;
}

function quietLogger(parent: Logger): DLogger {
  const log = parent.child({ source: 'dbos' });
  return {
    debug: (entry) => log.trace(entry),
    info: (entry) => log.debug(entry),
    warn: (entry) => log.warn(entry),
    error: (entry) => log.error(entry),
  };
}
