import { eq, inArray, isNotNull } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { type Environment, environmentNameSchema, requireRoomFor } from '@/lib/base/terms/environments';
import type { Fact } from '@/lib/base/terms/passkeys';
import { DEFAULT_ENVIRONMENT, UNFINISHED } from '@/lib/base/terms/statuses';
import { listSome, quote } from '@/lib/base/text';
import { activationRequests } from '@/lib/platform/db/schema/activation-requests';
import { runs } from '@/lib/platform/db/schema/runs';
import { environments } from '@/lib/platform/db/schema/tenancy';
import { polls, testListeners } from '@/lib/platform/db/schema/triggers';
import { connections, secrets, variables } from '@/lib/platform/db/schema/vault';
import { activations, workflows } from '@/lib/platform/db/schema/workflows';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { nothing, shortText } from '../inputs';
import { always, ifProtected } from '../passkeys/guard';
import { endRefusedTests } from '../runs/test-rule';
import { defineRead, defineWrite } from '../service';
import { lockVault } from '../vault/records';
import { allEnvironments, requireEnvironment } from './records';

const ONCE_PROTECTED: Fact[] = [
  ['Needs a passkey', 'Changes and runs there, and access to this workspace, by any member.'],
  ['Keeps working', 'API keys, MCP clients and invitations that exist already.'],
];

const byName = z.object({ name: shortText });
const targetOf = (name: string) => ({ type: 'environment', id: name, name });

export const listEnvironments = defineRead({
  permission: 'workflow:read',
  input: nothing,
  run: ({ db }) => allEnvironments(db),
});

export const createEnvironment = defineWrite({
  permission: 'environment:manage',
  input: z.object({ name: environmentNameSchema }),
  passkey: 'never',
  async run({ db, audit }, { name }): Promise<Environment> {
    await lockVault(db);
    requireRoomFor(name, await allEnvironments(db));
    await db.insert(environments, { name });
    audit({ action: 'environment.create', target: targetOf(name) });
    return requireEnvironment(db, name);
  },
});

export const setEnvironmentApproval = defineWrite({
  permission: 'environment:manage',
  input: byName.extend({ required: z.boolean() }),
  passkey: ifProtected((_, { name, required }) => ({
    environments: [name],
    action: `${required ? 'require' : 'stop requiring'} approval in ${name}`,
  })),
  async run(scope, { name, required }): Promise<Environment> {
    const { db, actor, audit, nothingChanged } = scope;
    if (actor.channel !== 'PERSON')
      throw new AppError('FORBIDDEN', 'Only the person can change whether an environment requires approval.');
    await lockVault(db);
    if ((await requireEnvironment(db, name)).requiresApproval === required) nothingChanged();
    else {
      await db.update(environments, { requiresApproval: required }, eq(environments.name, name));
      audit({ action: 'environment.set_approval', target: targetOf(name), details: { required } });
      if (required) await endRefusedTests(scope, name);
    }
    return requireEnvironment(db, name);
  },
});

export const setEnvironmentProtection = defineWrite({
  permission: 'environment:manage',
  input: byName.extend({ isProtected: z.boolean() }),
  // To turn it on too, which shows that someone will be able to turn it off.
  passkey: always((_, { name, isProtected }) => ({
    action: `${isProtected ? 'protect' : 'stop protecting'} ${name}`,
    facts: isProtected ? ONCE_PROTECTED : [['Effect', 'A click will be enough to change what runs there.']],
  })),
  async run({ db, actor, audit, nothingChanged }, { name, isProtected }): Promise<Environment> {
    if (actor.channel !== 'PERSON')
      throw new AppError('FORBIDDEN', 'Only the person can change whether an environment is protected.');
    await lockVault(db);
    if ((await requireEnvironment(db, name)).isProtected === isProtected) nothingChanged();
    else {
      await db.update(environments, { isProtected }, eq(environments.name, name));
      audit({
        action: 'environment.set_protection',
        target: targetOf(name),
        details: { protected: isProtected },
      });
    }
    return requireEnvironment(db, name);
  },
});

/** Why an environment cannot be removed, or null, and how many records would go with it. */
export interface Removal {
  refusal: string | null;
  variables: number;
  secrets: number;
  connections: number;
}

export const getEnvironmentRemoval = defineRead({
  permission: 'environment:manage',
  input: byName,
  run: ({ db }, { name }) => removalOf(db, name),
});

export const deleteEnvironment = defineWrite({
  permission: 'environment:manage',
  input: byName,
  passkey: ifProtected((_, { name }) => ({ environments: [name], action: `remove the environment ${name}` })),
  async run({ db, audit }, { name }) {
    await lockVault(db);
    const { refusal, ...erased } = await removalOf(db, name);
    if (refusal) throw new AppError('CONFLICT', refusal);
    for (const table of [testListeners, polls, connections, secrets, variables])
      await db.delete(table, eq(table.environment, name));
    await db.delete(environments, eq(environments.name, name));
    audit({ action: 'environment.delete', target: targetOf(name), details: erased });
    return name;
  },
});

async function removalOf(db: WorkspaceDb, name: string): Promise<Removal> {
  await requireEnvironment(db, name);
  return {
    refusal: name === DEFAULT_ENVIRONMENT ? `${name} cannot be removed.` : await describeUsers(db, name),
    variables: await db.count(variables, eq(variables.environment, name)),
    secrets: await db.count(secrets, eq(secrets.environment, name), isNotNull(secrets.name)),
    connections: await db.count(connections, eq(connections.environment, name)),
  };
}

const USES = [
  { table: activations, only: undefined, words: 'Deactivate there' },
  {
    table: activationRequests,
    only: eq(activationRequests.status, 'PENDING'),
    words: 'Decline or withdraw the requests for',
  },
  {
    table: runs,
    only: inArray(runs.status, UNFINISHED),
    words: 'Wait for or cancel the runs of',
  },
];

async function describeUsers(db: WorkspaceDb, name: string): Promise<string | null> {
  const steps: string[] = [];
  for (const { table, only, words } of USES) {
    const ids = db.select(table, { id: table.workflowId }, eq(table.environment, name), only);
    const users = await db
      .select(workflows, { name: workflows.name }, inArray(workflows.id, ids))
      .orderBy(workflows.name);
    if (users.length > 0) steps.push(`${words}: ${listSome(users.map((user) => quote(user.name)))}.`);
  }
  return steps.length > 0 ? `${name} is in use. ${steps.join(' ')}` : null;
}
