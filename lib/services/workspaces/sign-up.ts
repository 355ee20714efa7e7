// Who may make an account, and where they land. There is no member yet, so no role applies.
import { and, eq, gt, sql } from 'drizzle-orm';
import { type Database, type Queryable, type Transaction, transaction } from '@/lib/db/client';
import { invitations, members, organizations, workspaces } from '@/lib/db/schema/tenancy';
import { scopeToWorkspace } from '@/lib/db/workspace-db';
import { AppError } from '@/lib/errors';
import { newId } from '@/lib/ids';
import type { Role } from '@/lib/permissions';
import { DEFAULT_ENVIRONMENT } from '@/lib/statuses';
import { exampleWorkflows } from '@/lib/workflow/examples';
import { recordAccountAudit } from '../audit/record';
import { hashToken } from '../tokens';
import { activate } from '../workflows/activation';
import { insertWorkflow } from '../workflows/save';
import { insertWorkspace } from './workspaces';

export const SIGN_UP_MODES = ['FIRST_ACCOUNT', 'OPEN', 'INVITATION_ONLY'] as const;

export interface OpenInvitation {
  id: string;
  workspaceId: string;
  workspaceName: string;
  email: string;
  role: Role;
}

export interface Applicant {
  email: string;
  invitationToken: string | undefined;
  openSignup: boolean;
}

const SIGN_UP_LOCK = 0x7369676e;

export async function getSignUpMode(
  db: Queryable,
  openSignup: boolean,
): Promise<(typeof SIGN_UP_MODES)[number]> {
  const [existing] = await db.select({ id: organizations.id }).from(organizations).limit(1);
  if (!existing) return 'FIRST_ACCOUNT';
  return openSignup ? 'OPEN' : 'INVITATION_ONLY';
}

export async function findInvitation(db: Queryable, token: string): Promise<OpenInvitation | undefined> {
  const { id, workspaceId, email, role } = invitations;
  const [invitation] = await db
    .select({ id, workspaceId, email, role, workspaceName: workspaces.name })
    .from(invitations)
    .innerJoin(workspaces, eq(workspaces.id, workspaceId))
    .where(and(eq(invitations.tokenHash, hashToken(token)), gt(invitations.expiresAt, new Date())));
  return invitation;
}

/** Throws unless this person may sign up. Gives the invitation that admits them, if one does. */
export async function admit(db: Queryable, applicant: Applicant): Promise<OpenInvitation | undefined> {
  if (applicant.invitationToken === undefined) {
    if ((await getSignUpMode(db, applicant.openSignup)) !== 'INVITATION_ONLY') return undefined;
    throw new AppError('FORBIDDEN', 'Signing up here needs an invitation. Ask an admin for a link.');
  }
  const invitation = await findInvitation(db, applicant.invitationToken);
  if (!invitation) {
    throw new AppError(
      'FORBIDDEN',
      'This invitation has expired, or was used or revoked. Ask for a new link.',
    );
  }
  if (invitation.email !== applicant.email.toLowerCase()) {
    throw new AppError('FORBIDDEN', 'This invitation is for another e-mail address.');
  }
  return invitation;
}

/** Gives a new account its place. Admission is checked again under a lock, so only one account is the first. */
export function settleIn(database: Database, userId: string, applicant: Applicant): Promise<void> {
  return transaction(database, async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(${SIGN_UP_LOCK})`);
    const invitation = await admit(tx, applicant);
    if (!invitation) return foundOrganization(tx, userId);
    const db = scopeToWorkspace(tx, invitation.workspaceId);
    await db.insert(members, { userId, role: invitation.role });
    await db.delete(invitations, eq(invitations.id, invitation.id));
    await recordAccountAudit(tx, userId, { action: 'member.join', details: { role: invitation.role } });
  });
}

async function foundOrganization(tx: Transaction, ownerId: string): Promise<void> {
  const organizationId = newId();
  await tx.insert(organizations).values({ id: organizationId, name: 'My organization' });
  const { workspaceId, projectId } = await insertWorkspace(tx, organizationId, 'Main workspace', ownerId);
  await recordAccountAudit(tx, ownerId, { action: 'member.join', details: { role: 'owner' } });
  const db = scopeToWorkspace(tx, workspaceId);
  for (const document of exampleWorkflows()) {
    const workflowId = await insertWorkflow(db, projectId, { document, savedBy: ownerId, channel: 'PERSON' });
    await activate(db, {
      workflowId,
      environment: DEFAULT_ENVIRONMENT,
      version: 1,
      activatedBy: ownerId,
      channel: 'PERSON',
    });
  }
}
