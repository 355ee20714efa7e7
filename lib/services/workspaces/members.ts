import { eq, inArray, sql } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { grantableBy, ROLES, type Role, requirePermission } from '@/lib/base/terms/permissions';
import { quote } from '@/lib/base/text';
import { users } from '@/lib/platform/db/schema/auth';
import { invitations, members, workspaces } from '@/lib/platform/db/schema/tenancy';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { byId, nothing } from '../inputs';
import type { Subject } from '../passkeys/assertion';
import { givingRole, ifAnyProtected } from '../passkeys/guard';
import { defineRead, defineWrite, type WriteScope } from '../service';
import { endWhatLapses } from './lapse';

export interface Member {
  id: string;
  name: string;
  email: string;
  role: Role;
  joinedAt: Date;
  hasPasskey: boolean;
  hasAuthenticatorApp: boolean;
}

export const listMembers = defineRead({
  permission: 'member:manage',
  input: nothing,
  run: async ({ db }): Promise<Member[]> => selectMembers(db).orderBy(members.createdAt),
});

export const changeMemberRole = defineWrite({
  permission: 'member:manage',
  input: byId.extend({ role: z.enum(ROLES) }),
  passkey: givingRole(({ db }, { id, role }) => aboutMember(db, id, `give the ${role} role to`)),
  async run(scope, { id, role }): Promise<Member> {
    const ownRole = await lockAsManager(scope);
    const member = await requireMember(scope.db, id);
    requirePowerOver(ownRole, member.role);
    requirePowerOver(ownRole, role);
    if (member.role === role) {
      scope.nothingChanged();
      return member;
    }
    await requireAnotherOwner(scope.db, member);
    await scope.db.update(members, { role }, eq(members.userId, id));
    await withdrawInvitations(scope, id, grantableBy(role));
    await endWhatLapses(scope, id, role);
    scope.audit({
      action: 'member.change_role',
      target: targetOf(member),
      details: { from: member.role, to: role },
    });
    return { ...member, role };
  },
});

export const removeMember = defineWrite({
  permission: 'member:manage',
  input: byId,
  passkey: ifAnyProtected(({ db }, { id }) => aboutMember(db, id, 'remove the member')),
  async run(scope, { id }) {
    const ownRole = await lockAsManager(scope);
    const member = await requireMember(scope.db, id);
    requirePowerOver(ownRole, member.role);
    await endMembership(scope, member);
    return id;
  },
});

export const leaveWorkspace = defineWrite({
  permission: 'member:leave',
  input: nothing,
  passkey: ifAnyProtected(({ actor }) => ({ action: `leave ${quote(actor.workspace.name)}` })),
  async run(scope) {
    await endMembership(scope, await lockMembers(scope));
    return scope.actor.workspace.id;
  },
});

/** Takes the turn to change members or invitations, and gives the caller's role as it is by then. */
export async function lockAsManager(scope: WriteScope): Promise<Role> {
  const { role } = await lockMembers(scope);
  requirePermission(role, 'member:manage');
  return role;
}

export function requirePowerOver(ownRole: Role, role: Role): void {
  if (grantableBy(ownRole).includes(role)) return;
  throw new AppError('FORBIDDEN', `The ${ownRole} role cannot give or take the ${role} role. Ask an owner.`);
}

export function selectMembers(db: WorkspaceDb, where?: ReturnType<typeof eq>) {
  const { id, name, email, twoFactorEnabled: hasAuthenticatorApp } = users;
  const hasPasskey = sql<boolean>`exists (select from passkeys p where p.user_id = users.id)`;
  return db
    .select(
      members,
      { id, name, email, role: members.role, joinedAt: members.createdAt, hasPasskey, hasAuthenticatorApp },
      where,
    )
    .innerJoin(users, eq(id, members.userId));
}

/** Without turns, two owners who step down at once would each count on the other to stay. */
async function lockMembers({ db, tx, actor }: WriteScope): Promise<Member> {
  await tx.select().from(workspaces).where(eq(workspaces.id, actor.workspace.id)).for('no key update');
  return requireMember(db, actor.user.id);
}

export async function requireMember(db: WorkspaceDb, id: string): Promise<Member> {
  const [member] = await selectMembers(db, eq(members.userId, id));
  if (!member) throw new AppError('NOT_FOUND', `No member with the id ${quote(id)} in this workspace.`);
  return member;
}

async function requireAnotherOwner(db: WorkspaceDb, { role }: Member): Promise<void> {
  if (role !== 'owner' || (await db.count(members, eq(members.role, 'owner'))) > 1) return;
  throw new AppError('CONFLICT', 'A workspace cannot lose its last owner. Make someone else an owner first.');
}

async function endMembership(scope: WriteScope, member: Member): Promise<void> {
  await requireAnotherOwner(scope.db, member);
  await scope.db.delete(members, eq(members.userId, member.id));
  await withdrawInvitations(scope, member.id, []);
  await endWhatLapses(scope, member.id, null);
  const action = member.id === scope.actor.user.id ? 'member.leave' : 'member.remove';
  scope.audit({ action, target: targetOf(member), details: { role: member.role } });
}

/** Or a member could keep a way back in, by inviting a second address of their own beforehand. */
async function withdrawInvitations({ db, audit }: WriteScope, userId: string, kept: Role[]): Promise<void> {
  const lost = ROLES.filter((role) => !kept.includes(role));
  const withdrawn = await db
    .delete(invitations, eq(invitations.createdBy, userId), inArray(invitations.role, lost))
    .returning({ id: invitations.id, name: invitations.email });
  for (const invitation of withdrawn)
    audit({ action: 'invitation.revoke', target: { type: 'invitation', ...invitation } });
}

async function aboutMember(db: WorkspaceDb, id: string, verb: string): Promise<Subject> {
  const { name, email, role } = await requireMember(db, id);
  return {
    action: `${verb} ${quote(name)}`,
    facts: [
      ['Address', email],
      ['Role now', role],
    ],
  };
}

function targetOf({ id, name }: Member): { type: string; id: string; name: string } {
  return { type: 'account', id, name };
}
