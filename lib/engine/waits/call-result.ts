// What a called run hands back to the step that waits for it.

import { eq, sql } from 'drizzle-orm';
import { quote } from '@/lib/base/text';
import type { CallResult } from '@/lib/node-kit/abilities/waits';
import type { Catalogue } from '@/lib/node-kit/catalogue';
import type { Transaction } from '@/lib/platform/db/client';
import { type RunDetails, runs } from '@/lib/platform/db/schema/runs';
import { workflows } from '@/lib/platform/db/schema/workflows';
import type { Step } from '@/lib/workflow/run';
import { readSteps } from '../durable/read-steps';
import type { EngineWrites } from '../engine';
import { Lineage } from '../run/lineage';
import { type ResultItem, readResult } from '../run/run-result';

/** Comes before the lock on a run that is about to end, since its end resumes its caller. */
export async function lockCaller(tx: Transaction, runId: string): Promise<void> {
  await tx.execute(sql`
    select from runs where id = (select parent_run_id from runs where id = ${runId}) for no key update`);
}

/** Tells the step that waits for this run, if one does, how it ended. */
export async function returnToCaller(tx: Transaction, run: RunDetails, engine: EngineWrites): Promise<void> {
  if (run.parentRunId === null || run.awaitedByStep === null) return;
  const result =
    run.status === 'SUCCEEDED'
      ? { items: await tracedResult(engine.catalogue, tx, run), error: null }
      : { items: [], error: await describeEnd(tx, run), isCancelled: run.status === 'CANCELLED' };
  const value = { runId: run.id, ...result };
  await engine.resumeStep(tx, { runId: run.parentRunId, step: run.awaitedByStep, value });
}

async function tracedResult(
  catalogue: Catalogue,
  tx: Transaction,
  run: RunDetails,
): Promise<CallResult['items']> {
  const result = await readResult(catalogue, tx, run.id);
  const [given] = await tx
    .select({ count: sql<number>`json_array_length(${runs.input})` })
    .from(runs)
    .where(eq(runs.id, run.id));
  return tracedItems(result, given && given.count > 1 ? await readSteps(tx, run.id) : undefined);
}

/** Given the run's steps, in order, it says of each item which of those that were sent it came from. */
export function tracedItems(
  result: readonly ResultItem[],
  all?: readonly Pick<Step, 'output'>[],
): CallResult['items'] {
  if (!all) return result.map(({ json, files }) => ({ json, files }));
  // The trigger is step 0, and gives one item for each that was sent.
  const lineage = new Lineage({
    isOfNode: (step) => step === 0,
    itemAt: ({ step, output, index }) => all[step]?.output[output]?.[index],
    inputOf: () => [],
  });
  return result.map(({ json, files, place }) => {
    const origin = lineage.originOf(place);
    return { json, files, from: origin?.isOnly ? origin.place.index : undefined };
  });
}

async function describeEnd(tx: Transaction, { workflowId, failure }: RunDetails): Promise<string> {
  const [workflow] = await tx
    .select({ name: workflows.name })
    .from(workflows)
    .where(eq(workflows.id, workflowId));
  const name = quote(workflow?.name ?? workflowId);
  if (!failure) return `The run of ${name} was cancelled.`;
  return `${name} failed${failure.nodeName ? ` at ${quote(failure.nodeName)}` : ''}: ${failure.message}`;
}
