import { and, eq, ne, sql } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import { quote } from '@/lib/base/text';
import type { Transaction } from '@/lib/platform/db/client';
import { environments, members, organizations, projects, workspaces } from '@/lib/platform/db/schema/tenancy';
import { scopeToWorkspace } from '@/lib/platform/db/workspace-db';
import { recordAudit } from '../audit/record';
import { named } from '../inputs';
import { defineWrite } from '../service';

export const createWorkspace = defineWrite({
  permission: 'workspace:manage',
  input: named,
  passkey: 'never',
  async run({ tx, actor, audit }, { name }) {
    await requireFreeName(tx, actor.organization.id, name);
    const { workspaceId } = await insertWorkspace(tx, actor.organization.id, name, actor.user.id);
    const entry = {
      action: 'workspace.create',
      target: { type: 'workspace', id: workspaceId, name },
    } as const;
    audit(entry);
    await recordAudit(tx, workspaceId, actor, entry);
    return { id: workspaceId, name };
  },
});

export const renameWorkspace = defineWrite({
  permission: 'workspace:manage',
  input: named,
  passkey: 'never',
  async run({ tx, actor, audit }, { name }) {
    // Workspaces that an earlier release let share a name may keep it.
    if (name !== actor.workspace.name)
      await requireFreeName(tx, actor.organization.id, name, actor.workspace.id);
    await tx.update(workspaces).set({ name }).where(eq(workspaces.id, actor.workspace.id));
    audit({
      action: 'workspace.rename',
      target: { type: 'workspace', id: actor.workspace.id, name },
      details: { from: actor.workspace.name },
    });
    return { id: actor.workspace.id, name };
  },
});

/** People pick workspaces by name. The lock keeps two from taking the same one at once. */
async function requireFreeName(
  tx: Transaction,
  organizationId: string,
  name: string,
  ownId = '',
): Promise<void> {
  await tx.select().from(organizations).where(eq(organizations.id, organizationId)).for('no key update');
  const isRival = and(
    eq(workspaces.organizationId, organizationId),
    ne(workspaces.id, ownId),
    sql`lower(${workspaces.name}) = lower(${name})`,
  );
  if ((await tx.$count(workspaces, isRival)) > 0)
    throw new AppError(
      'CONFLICT',
      `This organization has a workspace named ${quote(name)} already. Choose another name.`,
    );
}

export async function insertWorkspace(
  tx: Transaction,
  organizationId: string,
  name: string,
  ownerId: string,
): Promise<{ workspaceId: string; projectId: string }> {
  const [workspaceId, projectId] = [newId(), newId()];
  const isPrimary = (await tx.$count(workspaces, eq(workspaces.organizationId, organizationId))) === 0;
  await tx.insert(workspaces).values({ id: workspaceId, organizationId, name, isPrimary });
  const db = scopeToWorkspace(tx, workspaceId);
  await db.insert(members, { userId: ownerId, role: 'owner' });
  await db.insert(projects, { id: projectId, name: 'General' });
  await db.insert(environments, { name: DEFAULT_ENVIRONMENT });
  return { workspaceId, projectId };
}
