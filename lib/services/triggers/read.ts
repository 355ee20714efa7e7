import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { catalogue } from '@/lib/catalogue/catalogue';
import { readTriggers, type TriggerWithHealth } from '@/lib/engine/triggers/health';
import { findPathClashes } from '@/lib/engine/triggers/registry';
import { nodeOf } from '@/lib/engine/triggers/rows';
import { triggers } from '@/lib/platform/db/schema/triggers';
import { documentSchema } from '@/lib/workflow/document';
import { addressOf, summaryIn } from '@/lib/workflow/triggers';
import { byId, environmentInput, shortText } from '../inputs';
import { defineRead } from '../service';
import { requireWorkflow } from '../workflows/records';

export type TriggerRecord = TriggerWithHealth & { summary: string; address?: string };

export const listTriggers = defineRead({
  permission: 'workflow:read',
  input: byId.extend({ environment: environmentInput }),
  async run({ db }, { id, environment }): Promise<TriggerRecord[]> {
    const rows = await readTriggers(db, eq(triggers.workflowId, id), eq(triggers.environment, environment));
    return rows.map((row) => {
      const node = nodeOf(row);
      return {
        ...row,
        summary: summaryIn(catalogue, node, environment),
        address: addressOf(catalogue, node, environment),
      };
    });
  },
});

/** Tells no more than an attempt to activate would. */
export const getWebhookRefusal = defineRead({
  permission: 'workflow:activate',
  input: z.object({
    workflowId: shortText.nullish(),
    document: documentSchema,
    environment: environmentInput,
  }),
  async run({ db, unscoped, actor }, { workflowId = null, document, environment }) {
    if (workflowId !== null) await requireWorkflow(db, workflowId);
    const claim = { workspaceId: actor.workspace.id, workflowId, document, environment };
    return (await findPathClashes(catalogue, unscoped, claim))[0] ?? null;
  },
});
