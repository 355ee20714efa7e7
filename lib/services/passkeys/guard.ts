// Which of a signed-in browser's writes need the person's passkey. Every write declares one of these.

import { and, eq } from 'drizzle-orm';
import type { Role } from '@/lib/base/terms/permissions';
import type { Queryable } from '@/lib/platform/db/client';
import { environments, workspaces } from '@/lib/platform/db/schema/tenancy';
import { type Author, recordAudit } from '../audit/record';
import type { Actor, Caller, ReadScope } from '../service';
import { askForPasskey, type Demand, requireAssertion, type Subject, spendAssertion } from './assertion';
import type { Passkey } from './records';

/** A write needs a passkey never, always, or when an environment is protected: its own, or any of these. */
export type PasskeyNeed = 'never' | 'environment' | 'workspace' | 'organization' | 'always';

export interface Stake extends Subject {
  /** Left out for what concerns them all. */
  environments?: string[];
}

/** It takes the lock that its write takes first, if the revision that it reads could change. */
type Describe<Input, Told> = (scope: ReadScope, input: Input) => Told | Promise<Told>;

/** Being a function lets TypeScript take `Input` from the write that it is given to. */
export interface Guard<Input> {
  (scope: ReadScope, input: Input): Stake | Promise<Stake>;
  need: Exclude<PasskeyNeed, 'never'>;
  isOrganizationWide?(input: Input): boolean;
}

/** For what changes what runs in the environments that it names, or starts or decides a run there. */
export function ifProtected<Input>(
  describe: Describe<Input, Stake & { environments: string[] }>,
): Guard<Input> {
  return Object.assign(describe, { need: 'environment' } as const);
}

/** For access to the workspace, which is access to each of its environments. */
export function ifAnyProtected<Input>(describe: Describe<Input, Subject>): Guard<Input> {
  return Object.assign(describe, { need: 'workspace' } as const);
}

/** A new owner may own the organization, and with a passkey of their own stop the runs of its other workspaces. */
export function givingRole<Input extends { role: Role }>(describe: Describe<Input, Subject>): Guard<Input> {
  return Object.assign(ifAnyProtected(describe), {
    isOrganizationWide: ({ role }: Input) => role === 'owner',
  });
}

export function ifAnyProtectedInOrganization<Input>(describe: Describe<Input, Subject>): Guard<Input> {
  return Object.assign(describe, { need: 'organization' } as const);
}

export function always<Input>(describe: Describe<Input, Subject>): Guard<Input> {
  return Object.assign(describe, { need: 'always' } as const);
}

export function needOf(guard: Guard<never> | 'never'): PasskeyNeed {
  return guard === 'never' ? guard : guard.need;
}

/**
 * For use in the write's transaction. With no assertion the write is tried all the same, and rolled back by the
 * refusal, so that nobody is asked for what would fail anyway.
 */
export async function whileGuarded<Input, Result>(
  guarded: Guarded<Input>,
  write: () => Promise<Result>,
): Promise<Result> {
  const demand = await demandOf(guarded);
  if (!demand) return write();
  const { unscoped: tx, actor } = guarded.scope;
  if (demand.write.assertion === null) {
    await write();
    throw await askForPasskey(tx, demand);
  }
  await auditUse(tx, actor.workspace.id, actor, await spendAssertion(tx, demand), demand);
  return write();
}

/** For a write that cannot be tried and rolled back. */
export async function passGuard<Input>(guarded: Guarded<Input>): Promise<void> {
  const demand = await demandOf(guarded);
  const { unscoped: db, actor } = guarded.scope;
  if (demand) await auditUse(db, actor.workspace.id, actor, await requireAssertion(db, demand), demand);
}

interface Guarded<Input> {
  guard: Guard<Input> | 'never';
  caller: Pick<Caller, 'browserWrite' | 'keyring'>;
  scope: ReadScope;
  input: Input;
}

async function demandOf<Input>({ guard, caller, scope, input }: Guarded<Input>): Promise<Demand | undefined> {
  const { actor, unscoped } = scope;
  // A key or an MCP client is no browser. What took the passkey was making it.
  if (guard === 'never' || actor.apiKey) return undefined;
  const need = guard.isOrganizationWide?.(input) ? 'organization' : guard.need;
  const candidates = await protectedAround(unscoped, actor, need);
  if (candidates.length === 0 && need !== 'always') return undefined;

  const { environments: concerned, ...subject } = await guard(scope, input);
  const name = candidates.find((each) => concerned?.includes(each) ?? true);
  if (!name && need !== 'always') return undefined;
  const { browserWrite: write, keyring } = caller;
  if (!write) throw new Error('A guarded write came by a road that carries no passkey.');
  const reason = reasonFor(need, name);
  return { ...subject, write, keyring, reason, userId: actor.user.id, workspaceId: actor.workspace.id };
}

export function reasonFor(need: PasskeyNeed, environment: string | undefined): string {
  if (need === 'always') return 'A click alone never changes this.';
  // It may be of a workspace that the person is not in.
  if (need === 'organization') return 'This organization has a protected environment.';
  return `The environment ${environment} is protected.`;
}

export async function protectedAround(
  db: Queryable,
  { workspace, organization }: Pick<Actor, 'workspace' | 'organization'>,
  need: PasskeyNeed,
): Promise<string[]> {
  const isInReach =
    need === 'organization'
      ? eq(workspaces.organizationId, organization.id)
      : eq(workspaces.id, workspace.id);
  const rows = await db
    .select({ name: environments.name })
    .from(environments)
    .innerJoin(workspaces, eq(workspaces.id, environments.workspaceId))
    .where(and(isInReach, eq(environments.isProtected, true)))
    .orderBy(environments.name);
  return rows.map(({ name }) => name);
}

export function auditUse(
  db: Queryable,
  workspaceId: string,
  author: Author,
  { id, name }: Passkey,
  { action }: Subject,
): Promise<void> {
  return recordAudit(db, workspaceId, author, {
    action: 'passkey.confirm',
    target: { type: 'passkey', id, name },
    details: { to: action },
  });
}
