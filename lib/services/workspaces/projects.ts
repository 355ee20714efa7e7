import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { projects } from '@/lib/db/schema/tenancy';
import type { WorkspaceDb } from '@/lib/db/workspace-db';
import { AppError } from '@/lib/errors';
import { quote } from '@/lib/text';
import { shortText } from '../inputs';
import { defineRead } from '../service';

/** With no id, the workspace's first project. */
export async function requireProject(
  db: WorkspaceDb,
  id?: string | null,
): Promise<{ id: string; name: string }> {
  const [project] = await db
    .select(projects, { id: projects.id, name: projects.name }, id == null ? undefined : eq(projects.id, id))
    .orderBy(projects.createdAt)
    .limit(1);
  if (!project)
    throw new AppError('NOT_FOUND', `No project with the id ${quote(id ?? '')} in this workspace.`);
  return project;
}

export const getProject = defineRead({
  permission: 'workspace:read',
  input: z.object({ id: shortText.nullish() }),
  run: ({ db }, { id }) => requireProject(db, id),
});
