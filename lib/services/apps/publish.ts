// What activation does for a workflow that is an app.

import { eq, sql } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import { quote } from '@/lib/base/text';
import { appNodes, appTriggerOf, headingOf, toolInfo } from '@/lib/features/apps/app-nodes';
import type { AppHeading } from '@/lib/nodes/app/protocol';
import type { Transaction } from '@/lib/platform/db/client';
import { apps } from '@/lib/platform/db/schema/apps';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { describeProblems, type Problem } from '@/lib/workflow/problems';
import { selectApps } from './records';

const SLUGS_LOCK = 0x736c7567;

export interface Publication {
  /** Null for a workflow that is not saved yet. */
  workflowId: string | null;
  environment: string;
  document: WorkflowDocument;
}

/** Ajv is slow to load, and most servers never need it. */
export function loadToolSchemas() {
  return import('@/lib/node-kit/server/tool-arguments');
}

export async function schemaProblems(document: WorkflowDocument): Promise<Problem[]> {
  const tools = appNodes(document, 'app_tool');
  if (tools.length === 0) return [];
  const { schemaFault } = await loadToolSchemas();
  return tools.flatMap((node) => {
    const message = schemaFault(toolInfo(node).inputSchema);
    return message ? [{ nodeId: node.id, param: 'schema', message }] : [];
  });
}

/** Why the app cannot be published, beyond the problems that the builder finds by itself. */
export async function findAppRefusals(db: WorkspaceDb, publication: Publication): Promise<string[]> {
  const { document, workflowId } = publication;
  const refusals = describeProblems(document, await schemaProblems(document));
  const heading = publishedHeading(publication);
  const [rival] = heading ? await selectApps(db, eq(apps.slug, heading.slug)) : [];
  if (!rival || rival.workflowId === workflowId) return refusals;
  return [
    ...refusals,
    `The workflow ${quote(rival.workflowName)} is already at /apps/${rival.slug}. Give the App trigger another slug, or deactivate that workflow.`,
  ];
}

/** Claims take turns until they commit, so two that want one slug cannot both find it free. */
export async function claimApp(db: WorkspaceDb, tx: Transaction, publication: Publication): Promise<void> {
  if (publishedHeading(publication)) await tx.execute(sql`select pg_advisory_xact_lock(${SLUGS_LOCK})`);
  const [refusal] = await findAppRefusals(db, publication);
  if (refusal) throw new AppError('CONFLICT', refusal);
}

export async function publishApp(
  db: WorkspaceDb,
  publication: Publication & { workflowId: string },
): Promise<void> {
  const { workflowId, environment } = publication;
  const heading = publishedHeading(publication);
  if (heading) await db.insert(apps, { ...heading, workflowId, environment });
}

function publishedHeading({ environment, document }: Publication): AppHeading | undefined {
  const trigger = appTriggerOf(document);
  return trigger && environment === DEFAULT_ENVIRONMENT ? headingOf(document, trigger) : undefined;
}
