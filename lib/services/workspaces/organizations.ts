import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { parseInput } from '@/lib/base/parse';
import { type Transaction, transaction } from '@/lib/platform/db/client';
import { organizations } from '@/lib/platform/db/schema/tenancy';
import type { PersonalCaller } from '../accounts/person';
import { type Author, recordAudit } from '../audit/record';
import { named } from '../inputs';
import { ifAnyProtectedInOrganization } from '../passkeys/guard';
import { defineWrite } from '../service';
import { listMemberships, type Membership, requireMembership } from './membership';
import { insertWorkspace } from './workspaces';

/** A new organization has a run allowance of its own, so an ordinary member must not be able to make one. */
export async function mayCreateOrganization({ db, config, person }: PersonalCaller): Promise<boolean> {
  const memberships = await listMemberships(db, (await person()).user.id);
  return config.openSignup || memberships.some(({ ownsOrganization }) => ownsOrganization);
}

export async function createOrganization(caller: PersonalCaller, input: unknown): Promise<Membership> {
  const founder = await caller.person();
  if (!(await mayCreateOrganization(caller)))
    throw new AppError('FORBIDDEN', 'On this server, only an owner of an organization can create another.');
  const { name } = parseInput(named, input);
  const { workspaceId } = await transaction(caller.db, (tx) => insertOrganization(tx, name, founder));
  return requireMembership(caller.db, founder.user.id, workspaceId);
}

export const renameOrganization = defineWrite({
  permission: 'workspace:read',
  input: named,
  passkey: 'never',
  async run({ tx, actor, audit }, { name }) {
    if (!actor.ownsOrganization)
      throw new AppError('FORBIDDEN', 'Only an owner of the organization can rename it.');
    const { id, name: from } = actor.organization;
    await tx.update(organizations).set({ name }).where(eq(organizations.id, id));
    audit({ action: 'organization.rename', target: { type: 'organization', id, name }, details: { from } });
    return { ...actor.organization, name };
  },
});

export const setSecondFactorRequired = defineWrite({
  permission: 'workspace:read',
  input: z.object({ required: z.boolean() }),
  passkey: ifAnyProtectedInOrganization((_, { required }) => ({
    action: `${required ? 'require' : 'stop requiring'} a second factor of all members`,
  })),
  async run({ tx, actor, audit, nothingChanged }, { required }) {
    const { id, name, requiresSecondFactor } = actor.organization;
    if (!actor.ownsOrganization || actor.channel !== 'PERSON')
      throw new AppError('FORBIDDEN', 'Only an owner of the organization can change this, in person.');
    if (required && !actor.hasSecondFactor) {
      throw new AppError(
        'CONFLICT',
        'This would shut you out. First add a passkey or an authenticator app under Account, or sign in with the one that you have.',
      );
    }
    if (required === requiresSecondFactor) nothingChanged();
    else {
      await tx.update(organizations).set({ requiresSecondFactor: required }).where(eq(organizations.id, id));
      audit({
        action: 'organization.set_second_factor',
        target: { type: 'organization', id, name },
        details: { required },
      });
    }
    return { id, name, requiresSecondFactor: required };
  },
});

export async function insertOrganization(
  tx: Transaction,
  name: string,
  founder: Author,
): Promise<{ workspaceId: string; projectId: string }> {
  const id = newId();
  await tx.insert(organizations).values({ id, name });
  const place = await insertWorkspace(tx, id, 'Main workspace', founder.user.id);
  await recordAudit(tx, place.workspaceId, founder, {
    action: 'organization.create',
    target: { type: 'organization', id, name },
  });
  return place;
}
