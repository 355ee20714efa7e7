// What activation checks of a workflow that offers tools to MCP clients.
import { sql } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { MAX_PUBLISHED_TOOLS } from '@/lib/base/limits';
import { whereUnlessDefault } from '@/lib/base/terms/environments';
import { quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import type { ByTool } from '@/lib/node-kit/define-trigger';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { startsOf } from '@/lib/workflow/nodes';
import { automaticTriggers } from '@/lib/workflow/triggers';
import { loadToolSchemas, type Publication } from '../apps/publish';
import type { WriteScope } from '../service';
import { requireWorkflow } from '../workflows/records';
import { selectTools } from './records';

/** Why the tools cannot be published, beyond the problems that the builder finds by itself. */
export async function findToolRefusals(db: WorkspaceDb, publication: Publication): Promise<string[]> {
  const { document, workflowId, environment } = publication;
  const wanted = toolsOf(document);
  if (wanted.length === 0) return [];
  const where = whereUnlessDefault(environment);
  const others = (await selectTools(db, environment)).filter((tool) => tool.workflowId !== workflowId);
  if (others.length + wanted.length > MAX_PUBLISHED_TOOLS)
    return [`A workspace publishes at most ${MAX_PUBLISHED_TOOLS} tools${where}. Deactivate some first.`];

  const { schemaFault } = await loadToolSchemas();
  const refusals: string[] = [];
  for (const { nodeName, name, inputSchema } of wanted) {
    const fault = schemaFault(inputSchema);
    if (fault) refusals.push(`${quote(nodeName)}: ${fault}`);
    const rival = others.find((other) => other.name === name);
    if (!rival) continue;
    const workflow = await requireWorkflow(db, rival.workflowId);
    refusals.push(
      `The workflow ${quote(workflow.name)} already publishes the tool ${quote(name)}${where}. Give ${quote(nodeName)} another tool name, or deactivate that workflow.`,
    );
  }
  return refusals;
}

/** A workspace's claims take turns until they commit, so two that want one name cannot both find it free. */
export async function claimTools({ db, tx, actor }: WriteScope, publication: Publication): Promise<void> {
  if (toolsOf(publication.document).length === 0) return;
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${`tools ${actor.workspace.id}`}, 0))`);
  const [refusal] = await findToolRefusals(db, publication);
  if (refusal) throw new AppError('CONFLICT', refusal);
}

function toolsOf(document: WorkflowDocument): (ByTool & { nodeName: string })[] {
  return automaticTriggers(catalogue, document).flatMap((node) => {
    const starts = startsOf(catalogue, node);
    return starts?.by === 'tool' ? { ...starts, nodeName: node.name } : [];
  });
}
