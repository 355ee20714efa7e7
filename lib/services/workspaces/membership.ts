// What a person can do as themselves, across workspaces. Being a member is the permission.

import { and, desc, eq, sql } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { parseInput } from '@/lib/base/parse';
import { quote } from '@/lib/base/text';
import type { Database } from '@/lib/platform/db/client';
import { perDatabase } from '@/lib/platform/db/prepared';
import { members, organizations, workspaces } from '@/lib/platform/db/schema/tenancy';
import { byId } from '../inputs';
import type { Actor } from '../service';

export type Membership = Pick<Actor, 'organization' | 'workspace' | 'role' | 'ownsOrganization'>;

const membershipsOf = perDatabase((db) =>
  db
    .select({
      role: members.role,
      ownsOrganization: sql<boolean>`exists (
        select from members m join workspaces w on w.id = m.workspace_id
        where m.user_id = ${sql.placeholder('userId')} and m.role = 'owner'
          and w.is_primary and w.organization_id = organizations.id)`,
      workspace: { id: workspaces.id, name: workspaces.name },
      organization: {
        id: organizations.id,
        name: organizations.name,
        requiresSecondFactor: organizations.requiresSecondFactor,
      },
    })
    .from(members)
    .innerJoin(workspaces, eq(workspaces.id, members.workspaceId))
    .innerJoin(organizations, eq(organizations.id, workspaces.organizationId))
    .where(eq(members.userId, sql.placeholder('userId')))
    .orderBy(desc(members.openedAt))
    .prepare('memberships'),
);

/** The workspace opened last comes first. */
export function listMemberships(db: Database, userId: string): Promise<Membership[]> {
  return membershipsOf(db).execute({ userId });
}

export async function requireMembership(
  db: Database,
  userId: string,
  workspaceId: string | null,
): Promise<Membership> {
  const memberships = await listMemberships(db, userId);
  const membership = memberships.find(
    ({ workspace }) => workspaceId === null || workspace.id === workspaceId,
  );
  if (membership) return membership;
  if (workspaceId === null)
    throw new AppError('FORBIDDEN', 'You are in no workspace. Ask an admin for an invitation.');
  throw new AppError('NOT_FOUND', `You are in no workspace with the id ${quote(workspaceId)}.`);
}

/** For a browser. Keys and MCP clients have no session, and are not asked. */
export function requireSecondFactor({ organization }: Membership, hasSecondFactor: boolean): void {
  if (hasSecondFactor || !organization.requiresSecondFactor) return;
  throw new AppError(
    'FORBIDDEN',
    `${quote(organization.name)} requires a passkey or a code from an authenticator app. Open Flowgrid to give one.`,
    { needs: { secondFactor: true } },
  );
}

/** Makes it the workspace of this person's new tabs, and of their requests that name none. */
export async function openWorkspace(db: Database, userId: string, input: unknown): Promise<Membership> {
  const { id } = parseInput(byId, input);
  const membership = await requireMembership(db, userId, id);
  await db
    .update(members)
    .set({ openedAt: new Date() })
    .where(and(eq(members.userId, userId), eq(members.workspaceId, id)));
  return membership;
}
