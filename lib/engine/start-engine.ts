import type { Connector } from '@/lib/connections/connector';
import type { Database } from '@/lib/db/client';
import { Sandbox } from '@/lib/expressions/sandbox/sandbox';
import type { Logger } from '@/lib/server/log';
import { engineWrites } from './durable/engine-writes';
import { inlineRunner } from './durable/run-inline';
import { startRunQueue } from './durable/run-queue';
import { runSegment } from './durable/run-segment';
import { closeOpenSteps } from './durable/run-store';
import type { Engine } from './engine';
import { previewNode } from './preview';

export interface EngineOptions {
  /** Already migrated. */
  db: Database;
  databaseUrl: string;
  connector: Connector;
  /** The address at which outside systems reach Flowgrid. */
  origin: string;
  log: Logger;
}

/** Starts executing queued runs, and resumes those that an earlier process left unfinished. */
export async function startEngine({
  db,
  databaseUrl,
  connector,
  origin,
  log,
}: EngineOptions): Promise<Engine> {
  const sandbox = new Sandbox();
  const inFlight = new Map<AbortController, { runId: string }>();
  let closing: Promise<void> | undefined;

  const queue = await startRunQueue({
    databaseUrl,
    log,
    async execute(segment, queue) {
      const controller = new AbortController();
      const { signal } = controller;
      const runLog = log.child({ runId: segment.runId });
      inFlight.set(controller, segment);
      if (closing) controller.abort();
      try {
        await runSegment(segment, { db, queue, sandbox, connector, origin, signal, log: runLog });
      } catch (error) {
        runLog.error({ err: error }, 'A run could not be stored, and resumes at the next start');
        // Returning or throwing would tell DBOS that the segment is over, and it would never be recovered.
        await new Promise(() => {});
      } finally {
        inFlight.delete(controller);
      }
    },
  });

  async function close(): Promise<void> {
    const drained = queue.close();
    for (const controller of inFlight.keys()) controller.abort();
    await drained;
    await sandbox.close();
  }

  return {
    ...engineWrites(queue),
    async abort(runId) {
      for (const [controller, segment] of inFlight) if (segment.runId === runId) controller.abort();
      await closeOpenSteps(db, runId, 'CANCELLED');
    },
    runInline: inlineRunner({ db, sandbox, writes: engineWrites(queue) }),
    preview: (request) => previewNode(request, sandbox),
    close() {
      closing ??= close();
      return closing;
    },
  };
}
