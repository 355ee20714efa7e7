import { and, eq, sql } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { isLongerThan } from '@/lib/base/json';
import { startTriggeredRun } from '@/lib/engine/durable/start-triggered-run';
import type { RunHere } from '@/lib/engine/engine';
import type { TriggerServices } from '@/lib/engine/triggers/fire-trigger';
import { holdWorkflow } from '@/lib/engine/triggers/rows';
import type { Item } from '@/lib/node-kit/items';
import { Refusal } from '@/lib/node-kit/server/trigger';
import { type Transaction, transaction } from '@/lib/platform/db/client';
import { testListeners, webhookCalls } from '@/lib/platform/db/schema/triggers';
import { HEAVY_BYTES, rightOfWay } from '@/lib/platform/right-of-way';
import { hashToken } from '@/lib/services/tokens';
import { type Endpoint, isListening, notServed } from './find-endpoint';

export interface StartedRun {
  runId: string;
  isRepeat: boolean;
  here?: RunHere;
}

/** Resolves once the run is committed. A key that this webhook has seen gives the run that it started then. */
export async function startWebhookRun(
  { db, engine }: TriggerServices,
  endpoint: Endpoint,
  input: Item[],
  idempotencyKey: string | undefined,
): Promise<StartedRun> {
  const { workspaceId, workflowId, environment, nodeId, version, test, starts } = endpoint;
  // Every test is meant to run, and must not use up a key that the live URL may be sent later.
  const keyHash =
    idempotencyKey && !test
      ? hashToken(JSON.stringify([workflowId, environment, nodeId, idempotencyKey]))
      : null;

  const run = { id: newId(), workspaceId, workflowId, environment, triggerNodeId: nodeId, input };
  const callerWaits = starts.awaits !== undefined;
  // A key is checked under a lock, which takes a transaction.
  const here =
    version !== undefined && !keyHash && (await engine.startHere({ ...run, version }, callerWaits));
  if (here) return { runId: run.id, isRepeat: false, here };

  async function store(tx: Transaction): Promise<StartedRun> {
    const earlier = keyHash && (await holdKey(tx, keyHash));
    if (earlier) return { runId: earlier, isRepeat: true };
    const isServed = (await holdWorkflow(tx, workflowId)) && (!test || (await holdListener(tx, test.id)));
    if (!isServed) throw notServed(test !== undefined);

    const runId = await startTriggeredRun(tx, engine, {
      ...run,
      version,
      document: test?.document,
      trigger: 'WEBHOOK',
    }).catch(explainAllowance);
    if (test) await tx.update(testListeners).set({ runId }).where(eq(testListeners.id, test.id));
    if (keyHash || callerWaits) await tx.insert(webhookCalls).values({ runId, workspaceId, keyHash });
    return { runId, isRepeat: false };
  }
  return rightOfWay.inTurn(
    () => isLongerThan(input, HEAVY_BYTES),
    () => transaction(db, store),
  );
}

/** Requests with one key take turns, so the second finds the run of the first. */
async function holdKey(tx: Transaction, keyHash: string): Promise<string | undefined> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${keyHash}, 0))`);
  const [call] = await tx
    .select({ runId: webhookCalls.runId })
    .from(webhookCalls)
    .where(eq(webhookCalls.keyHash, keyHash));
  return call?.runId;
}

async function holdListener(tx: Transaction, id: string): Promise<boolean> {
  const held = await tx
    .select({ id: testListeners.id })
    .from(testListeners)
    .where(and(eq(testListeners.id, id), isListening()))
    .for('update');
  return held.length > 0;
}

function explainAllowance(error: unknown): never {
  throw error instanceof AppError && error.code === 'FORBIDDEN' ? new Refusal(429, error.message) : error;
}
