import { eq } from 'drizzle-orm';
import { variables } from '@/lib/db/schema/vault';
import type { WorkspaceDb } from '@/lib/db/workspace-db';

/** What expressions see as `$vars`. */
export async function readVariables(db: WorkspaceDb, environment: string): Promise<Record<string, string>> {
  const { name, value } = variables;
  const rows = await db.select(variables, { name, value }, eq(variables.environment, environment));
  return Object.fromEntries(rows.map((row) => [row.name, row.value]));
}
