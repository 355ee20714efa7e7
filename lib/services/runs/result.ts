import { desc, eq } from 'drizzle-orm';
import { type Json, type JsonObject, tryParseJson } from '@/lib/base/json';
import { catalogue } from '@/lib/catalogue/catalogue';
import { loadTrigger } from '@/lib/catalogue/triggers.server';
import { readDocument } from '@/lib/engine/durable/run-document';
import { readResult } from '@/lib/engine/run/run-result';
import { answerTo, outcomeSoFar } from '@/lib/engine/triggers/outcome';
import type { Answer } from '@/lib/node-kit/answer';
import { jsonAnswer, Refusal, type RequestTrigger } from '@/lib/node-kit/server/trigger';
import { steps } from '@/lib/platform/db/schema/runs';
import { findNode, paramsOf } from '@/lib/workflow/nodes';
import { webhookOf } from '@/lib/workflow/triggers';
import { byId, paging } from '../inputs';
import { defineRead } from '../service';
import { requireRun } from './records';

const LONGEST_BODY_BYTES = 100_000;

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

export interface ShownAnswer {
  status: number;
  headers: JsonObject;
  /** Null for a file, and for one that is too long. */
  body: Json;
  size: number;
}

/** What a caller would get from this test of a webhook. Null for other runs, and while the caller would wait. */
export const getTestAnswer = defineRead({
  permission: 'run:read',
  alsoNeeds: 'workflow:read',
  input: byId,
  async run({ db, unscoped }, { id }): Promise<ShownAnswer | null> {
    const { version, triggerNodeId } = await requireRun(db, id);
    const document = version === null ? await readDocument(unscoped, id) : undefined;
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
      // No answer is kept for Execute step, which runs a part.
      return error.status === 410
        ? null
        : shown(jsonAnswer(error.status, { error: error.message, runId: id }));
    }
  },
});

function shown({ status, headers, base64, file }: Answer): ShownAnswer {
  const bytes = Buffer.from(base64, 'base64');
  const text = file || bytes.length > LONGEST_BODY_BYTES ? null : bytes.toString();
  const named = Object.fromEntries(headers);
  const parsed = text && /[/+]json\b/.test(named['content-type'] ?? '') ? tryParseJson(text) : undefined;
  return { status, headers: named, body: parsed ?? text, size: file?.size ?? bytes.length };
}
