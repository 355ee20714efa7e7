import { and, eq } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { quote } from '@/lib/base/text';
import { cancelWithChildren } from '@/lib/engine/durable/cancel-runs';
import { isOpen } from '@/lib/engine/waits/family';
import type { Transaction } from '@/lib/platform/db/client';
import { tokenUsage, workflowUsage } from '@/lib/platform/db/schema/billing';
import { runs } from '@/lib/platform/db/schema/runs';
import { environments, members, workspaces } from '@/lib/platform/db/schema/tenancy';
import { connections } from '@/lib/platform/db/schema/vault';
import { activations, workflows } from '@/lib/platform/db/schema/workflows';
import { recordAudit } from '../audit/record';
import { named, nothing } from '../inputs';
import { ifAnyProtected } from '../passkeys/guard';
import { defineRead, defineWrite, type ReadScope } from '../service';

export interface WorkspaceDeletion {
  workflows: number;
  activeWorkflows: number;
  runs: number;
  unfinishedRuns: number;
  connections: number;
  members: number;
  /** Why it cannot be deleted, if it cannot. */
  refusal: string | null;
}

export const previewWorkspaceDeletion = defineRead({
  permission: 'workspace:delete',
  input: nothing,
  async run(scope): Promise<WorkspaceDeletion> {
    const { db } = scope;
    return {
      workflows: await db.count(workflows),
      activeWorkflows: await db.count(workflows, eq(workflows.status, 'ACTIVE')),
      runs: await db.count(runs),
      unfinishedRuns: await db.count(runs, isOpen),
      connections: await db.count(connections),
      members: await db.count(members),
      refusal: await refusalOf(scope),
    };
  },
});

export const deleteWorkspace = defineWrite({
  permission: 'workspace:delete',
  input: named,
  passkey: ifAnyProtected(({ actor }) => ({ action: `delete the workspace ${quote(actor.workspace.name)}` })),
  async run(scope, { name }) {
    const { db, tx, actor, engine, afterCommit, audit } = scope;
    const { workspace, organization } = actor;
    const refusal = await refusalOf(scope);
    if (refusal) throw new AppError('CONFLICT', refusal);
    if (name !== workspace.name)
      throw new AppError(
        'INVALID_INPUT',
        `To delete this workspace, give its name: ${quote(workspace.name)}.`,
      );

    // Triggers go with their activations, and first, so that no cancelled run sets one off.
    await db.delete(activations);
    for (const { id } of await db.select(runs, { id: runs.id }, isOpen).orderBy(runs.startedAt))
      for (const each of await cancelWithChildren(tx, engine, id)) afterCommit(() => engine.abort(each));
    await db.delete(workflows);
    await leaveOnlyUsage(tx, { ...workspace, organizationId: organization.id });

    const entry = { action: 'workspace.delete', target: { type: 'workspace', ...workspace } } as const;
    audit(entry);
    await recordAudit(tx, await primaryIdOf(scope), actor, entry);
    return workspace.id;
  },
});

async function primaryIdOf({ unscoped, actor }: ReadScope): Promise<string> {
  const [primary] = await unscoped
    .select({ id: workspaces.id })
    .from(workspaces)
    .where(and(eq(workspaces.organizationId, actor.organization.id), eq(workspaces.isPrimary, true)));
  return primary?.id ?? actor.workspace.id;
}

async function refusalOf(scope: ReadScope): Promise<string | null> {
  const { db, actor } = scope;
  if ((await primaryIdOf(scope)) === actor.workspace.id)
    return 'This is the primary workspace, whose owners own the organization. It cannot be deleted.';
  // Deleting deactivates too, which must be no way around an approval.
  const { name, requiresApproval } = environments;
  for (const guarded of await db.select(environments, { name }, eq(requiresApproval, true))) {
    if ((await db.count(activations, eq(activations.environment, guarded.name))) > 0)
      return `A second person must approve changes to what is active in ${guarded.name}. Have its workflows deactivated first.`;
  }
  return null;
}

/**
 * Deleting the row takes the rows of every table with it, those of later releases too. The usage waits under a
 * stand-in, and then gets its id back on a row with no members, which nobody can open.
 */
async function leaveOnlyUsage(
  tx: Transaction,
  workspace: { id: string; name: string; organizationId: string },
): Promise<void> {
  async function replace(from: string, to: string): Promise<void> {
    await tx.insert(workspaces).values({ ...workspace, id: to, name: `${workspace.name} (deleted)` });
    for (const table of [workflowUsage, tokenUsage])
      await tx.update(table).set({ workspaceId: to }).where(eq(table.workspaceId, from));
    await tx.delete(workspaces).where(eq(workspaces.id, from));
  }
  const standIn = newId();
  await replace(workspace.id, standIn);
  await replace(standIn, workspace.id);
}
