import { and, eq, inArray, isNotNull, or, sql } from 'drizzle-orm';
import { connections } from '@/lib/db/schema/vault';
import { activations, versions, workflows } from '@/lib/db/schema/workflows';
import type { WorkspaceDb } from '@/lib/db/workspace-db';

import type { WorkflowDocument } from '@/lib/workflow/document';
import { connectionUses } from '@/lib/workflow/nodes';
import { requireConnectionsAmong } from '@/lib/workflow/rules';

export interface Usage {
  id: string;
  name: string;
  /** The version that is active in the connection's environment uses it. */
  active: boolean;
}

/** The workflows whose newest or active version uses each of these connections, by its name. */
export async function findUsage(
  db: WorkspaceDb,
  environment: string,
  names: string[],
): Promise<Map<string, Usage[]>> {
  const usage = new Map(names.map((name): [string, Usage[]] => [name, []]));
  if (names.length === 0) return usage;
  const isActive = isNotNull(activations.version);
  // Searched as text, which leaves few documents to read. JSON operators would refuse one that holds "\u0000".
  const patterns = names.map((name) => `%${JSON.stringify(name).replace(/[\\%_]/g, '\\$&')}%`);
  const rows = await db
    .select(
      versions,
      {
        id: workflows.id,
        name: workflows.name,
        active: sql<boolean>`${isActive}`,
        document: versions.document,
      },
      or(isActive, eq(versions.number, workflows.version)),
      sql`${versions.document}::text like any (${sql.param(patterns)}::text[])`,
    )
    .innerJoin(workflows, eq(workflows.id, versions.workflowId))
    .leftJoin(
      activations,
      and(
        eq(activations.workflowId, versions.workflowId),
        eq(activations.version, versions.number),
        eq(activations.environment, environment),
      ),
    )
    .orderBy(activations.version, workflows.name);
  // Active versions come first, so a workflow's newer draft does not hide that it is in use.
  for (const { document, ...workflow } of rows) {
    for (const { name } of connectionUses(document)) {
      const users = usage.get(name);
      if (users && !users.some(({ id }) => id === workflow.id)) users.push(workflow);
    }
  }
  return usage;
}

/** Holds the connections until the commit, so that none is deleted in between. Agents read the refusal. */
export async function requireConnections(
  db: WorkspaceDb,
  document: WorkflowDocument,
  environment: string,
): Promise<void> {
  const uses = connectionUses(document);
  if (uses.length === 0) return;
  const { name, type } = connections;
  const isWanted = inArray(
    name,
    uses.map((use) => use.name.replaceAll('\0', '')),
  );
  const present = await db
    .select(connections, { name, type }, eq(connections.environment, environment), isWanted)
    .for('share');
  requireConnectionsAmong(present, document, environment);
}
