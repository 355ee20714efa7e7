import { eq } from 'drizzle-orm';
import { type Environment, requireAmong } from '@/lib/base/terms/environments';
import { DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import { environments } from '@/lib/platform/db/schema/tenancy';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';

const columns = {
  name: environments.name,
  requiresApproval: environments.requiresApproval,
  isProtected: environments.isProtected,
};

/** In the order in which they were added, but with production last, where promotion ends. */
export async function allEnvironments(db: WorkspaceDb): Promise<Environment[]> {
  return db
    .select(environments, columns)
    .orderBy(eq(environments.name, DEFAULT_ENVIRONMENT), environments.createdAt, environments.name);
}

export async function requireEnvironment(db: WorkspaceDb, name: string): Promise<Environment> {
  return requireAmong(await allEnvironments(db), name);
}

/** Until the commit, it is neither removed nor made to require approval. */
export async function holdEnvironment(db: WorkspaceDb, name: string): Promise<Environment> {
  const [held] = await db.select(environments, columns, eq(environments.name, name)).for('share');
  return held ?? requireEnvironment(db, name);
}
