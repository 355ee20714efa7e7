import { desc, eq } from 'drizzle-orm';
import type { JsonObject } from '@/lib/base/json';
import { catalogue } from '@/lib/catalogue/catalogue';
import { loadTrigger } from '@/lib/catalogue/triggers.server';
import { readDocument } from '@/lib/engine/durable/run-document';
import { readResult } from '@/lib/engine/run/run-result';
import { answerTo, outcomeSoFar } from '@/lib/engine/triggers/outcome';
import { jsonAnswer, Refusal, type RequestTrigger } from '@/lib/node-kit/server/trigger';
import { steps } from '@/lib/platform/db/schema/runs';
import { findNode, paramsOf } from '@/lib/workflow/nodes';
import { webhookOf } from '@/lib/workflow/triggers';
import { byId, paging } from '../inputs';
import { defineRead } from '../service';
import { type ShownAnswer, shown } from './answers';
import { requireRun } from './records';

export interface RunResult {
  node: string | null;
  total: number;
  items: JsonObject[];
}

/** Null unless the run has succeeded. */
export const getRunResult = defineRead({
  permission: 'run:read',
  input: byId.extend({ limit: paging.limit }),
  async run({ db, unscoped }, { id, limit }): Promise<RunResult | null> {
    if ((await requireRun(db, id)).status !== 'SUCCEEDED') return null;
    const items = await readResult(catalogue, unscoped, id);
    const [last] = await db
      .select(steps, { node: steps.nodeName }, eq(steps.runId, id))
      .orderBy(desc(steps.number))
      .limit(1);
    return {
      node: last?.node ?? null,
      total: items.length,
      items: items.slice(0, limit).map(({ json }) => json),
    };
  },
});

/** What a caller would get from this test of a webhook. Null for other runs, and while the caller would wait. */
export const getTestAnswer = defineRead({
  permission: 'run:read',
  alsoNeeds: 'workflow:read',
  input: byId,
  async run({ db, unscoped }, { id }): Promise<ShownAnswer | null> {
    const { version, excerpt, triggerNodeId } = await requireRun(db, id);
    // Execute step runs only a part.
    const document = version === null && !excerpt ? await readDocument(unscoped, id) : undefined;
    const node = document && findNode(document, triggerNodeId);
    const webhook = node && webhookOf(catalogue, node);
    if (!webhook) return null;
    try {
      const outcome = webhook.awaits
        ? await outcomeSoFar(catalogue, unscoped, id, webhook.awaits.what)
        : ({ stage: 'stored', runId: id } as const);
      const trigger = await loadTrigger<RequestTrigger>(node.type);
      return outcome ? shown(answerTo(outcome, trigger, paramsOf(catalogue, node))) : null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return shown(jsonAnswer(error.status, { error: error.message, runId: id }));
    }
  },
});
