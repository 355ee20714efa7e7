// The answer that a run gave to its webhook's caller, for people and agents to read.
import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { type Json, type JsonObject, tryParseJson } from '@/lib/base/json';
import { MAX_SHOWN_ANSWER_BYTES } from '@/lib/base/limits';
import { catalogue } from '@/lib/catalogue/catalogue';
import type { Answer } from '@/lib/node-kit/answer';
import { HIDDEN_VALUE } from '@/lib/node-kit/secrets/conceal';
import { isSecretName } from '@/lib/node-kit/secrets/names';
import { steps } from '@/lib/platform/db/schema/runs';
import { webhookCalls } from '@/lib/platform/db/schema/triggers';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { webhookOf } from '@/lib/workflow/triggers';
import { byId, shortText } from '../inputs';
import { defineRead } from '../service';
import { ofNode } from './steps';

export interface ShownAnswer {
  status: number;
  headers: JsonObject;
  /** Null for a file, and for one that is too long. */
  body: Json;
  size: number;
}

/** No caller waits for a test, so it has to be given the place where an answer is kept. */
export async function keepTestAnswer(
  db: WorkspaceDb,
  runId: string,
  { nodes }: WorkflowDocument,
): Promise<void> {
  const mayAnswer = nodes.some(
    (node) => catalogue.entryOf(node.type)?.responds || webhookOf(catalogue, node)?.awaits,
  );
  if (mayAnswer) await db.insert(webhookCalls, { runId });
}

/** Null unless that step, or a step of that node, gave the run's answer. */
export const getStepAnswer = defineRead({
  permission: 'run:read',
  input: byId
    .extend({ step: z.int().nullish(), node: shortText.nullish() })
    .refine(({ step, node }) => (step == null) !== (node == null), 'Give either step or node.'),
  async run({ db }, { id, step, node }): Promise<ShownAnswer | null> {
    const chosen = [eq(steps.runId, id), node == null ? eq(steps.number, step ?? 0) : ofNode(node)];
    const [first] = await db.select(steps, { type: steps.nodeType }, ...chosen).limit(1);
    if (!first || !catalogue.entryOf(first.type)?.responds) return null;
    const [call] = await db.select(webhookCalls, { answer: webhookCalls.answer }, eq(webhookCalls.runId, id));
    const answer = call?.answer;
    if (answer?.step === undefined) return null;
    return (await db.count(steps, ...chosen, eq(steps.number, answer.step))) > 0 ? shown(answer) : null;
  },
});

export function shown({ status, headers, base64, file, droppedBytes }: Answer): ShownAnswer {
  const size = file?.size ?? droppedBytes ?? Buffer.byteLength(base64, 'base64');
  const text = file || size > MAX_SHOWN_ANSWER_BYTES ? null : Buffer.from(base64, 'base64').toString();
  const sent = new Headers(headers);
  const parsed = text && /[/+]json\b/.test(sent.get('content-type') ?? '') ? tryParseJson(text) : undefined;
  const named = [...sent].map(([name, value]) => [name, isSecretName(name) ? HIDDEN_VALUE : value]);
  return { status, headers: Object.fromEntries(named), body: parsed ?? text, size };
}
