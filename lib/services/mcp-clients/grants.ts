// The MCP clients that a person has let into their workspaces. Having granted it is the permission.
import { and, desc, eq, inArray, isNotNull, notExists, type SQL, type SQLWrapper } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { parseInput } from '@/lib/base/parse';
import { knownScopes, type Scope } from '@/lib/base/terms/scopes';
import { quote } from '@/lib/base/text';
import { type Database, type Queryable, type Transaction, transaction } from '@/lib/platform/db/client';
import { oauthClients, oauthConsents } from '@/lib/platform/db/schema/oauth';
import { workspaces } from '@/lib/platform/db/schema/tenancy';
import type { PersonalCaller } from '../accounts/person';
import { type Author, accountOf, recordAudit } from '../audit/record';
import { byId } from '../inputs';

const MOST_UNUSED_REGISTRATIONS = 1000;

export interface Grant {
  id: string;
  name: string;
  userId: string;
  workspaceId: string;
  workspaceName: string;
  scopes: Scope[];
  createdAt: Date;
  lastUsedAt: Date | null;
}

/** As the provider's tables name a grant. The reference is the workspace. */
export type GrantKey<Value = string> = Record<'userId' | 'referenceId' | 'clientId', Value>;

export function isGrant({ userId, referenceId, clientId }: GrantKey<string | SQLWrapper>): SQL | undefined {
  return and(
    eq(oauthConsents.userId, userId),
    eq(oauthConsents.referenceId, referenceId),
    eq(oauthConsents.clientId, clientId),
  );
}

export async function findGrants(db: Queryable, where: SQL | undefined): Promise<Grant[]> {
  const { id, userId, referenceId: workspaceId, scopes, createdAt, lastUsedAt } = oauthConsents;
  const names = { name: oauthClients.name, workspaceName: workspaces.name };
  const rows = await db
    .select({ id, userId, workspaceId, scopes, createdAt, lastUsedAt, ...names })
    .from(oauthConsents)
    .innerJoin(oauthClients, eq(oauthClients.clientId, oauthConsents.clientId))
    .innerJoin(workspaces, eq(workspaces.id, workspaceId))
    .where(where)
    .orderBy(desc(createdAt), id);
  return rows.map((row) => ({ ...row, scopes: knownScopes(row.scopes) }));
}

export function listGrants(db: Queryable, userId: string): Promise<Grant[]> {
  return findGrants(db, eq(oauthConsents.userId, userId));
}

export async function auditGrant(
  db: Database,
  user: Author['user'],
  key: GrantKey,
  sentTo: string,
): Promise<void> {
  for (const { id, name, workspaceId, scopes } of await findGrants(db, isGrant(key))) {
    await recordAudit(
      db,
      workspaceId,
      { user, channel: 'PERSON' },
      {
        action: 'mcp_client.connect',
        target: { type: 'mcp_client', id, name },
        details: { scopes, sentTo },
      },
    );
  }
}

export async function revokeGrant({ db, person }: PersonalCaller, input: unknown): Promise<string> {
  const { user, channel, confirmed } = await person();
  const { id } = parseInput(byId, input);
  const isOwn = and(eq(oauthConsents.id, id), eq(oauthConsents.userId, user.id));
  if ((await endGrants(db, isOwn, { channel, confirmed })) === 0)
    throw new AppError('NOT_FOUND', `You have connected no client with the id ${quote(id)}.`);
  return id;
}

type Ender = Pick<Author, 'channel' | 'confirmed'>;

/** Their tokens go with them. Gives their number. */
export function endGrants(
  db: Database,
  where: SQL | undefined,
  { reason, ...by }: Ender & { reason?: string },
): Promise<number> {
  return transaction(db, (tx) => deleteGrants(tx, where, by, reason));
}

/** For a change that ends them along with something else. Nobody is behind a `flowgrid` command. */
export async function deleteGrants(
  tx: Transaction,
  where: SQL | undefined,
  by: Ender | null,
  reason?: string,
): Promise<number> {
  const grants = await findGrants(tx, where);
  for (const { id, name, userId, workspaceId } of grants) {
    await tx.delete(oauthConsents).where(eq(oauthConsents.id, id));
    await recordAudit(tx, workspaceId, by && { ...by, user: await accountOf(tx, userId) }, {
      action: 'mcp_client.revoke',
      target: { type: 'mcp_client', id, name },
      details: reason ? { reason } : {},
    });
  }
  return grants.length;
}

/** What a client called itself when it registered. Null for an unknown one. */
export async function registeredName({ db, person }: PersonalCaller, input: unknown): Promise<string | null> {
  await person();
  const { id } = parseInput(byId, input);
  const [client] = await db.select().from(oauthClients).where(eq(oauthClients.clientId, id));
  return client?.name ?? null;
}

/** A registration lists the scopes that existed then, and the provider would refuse it a later one. This grants nothing. */
export async function letAskForAnyScope(db: Database, clientId: string): Promise<void> {
  const isLimited = and(eq(oauthClients.clientId, clientId), isNotNull(oauthClients.scopes));
  await db.update(oauthClients).set({ scopes: null }).where(isLimited);
}

/** Anyone can register, so only the newest registrations that nobody has granted anything are kept. */
export async function dropUnusedRegistrations(db: Database): Promise<void> {
  const grants = db.select().from(oauthConsents).where(eq(oauthConsents.clientId, oauthClients.clientId));
  const surplus = db
    .select({ id: oauthClients.id })
    .from(oauthClients)
    .where(notExists(grants))
    .orderBy(desc(oauthClients.createdAt))
    .offset(MOST_UNUSED_REGISTRATIONS);
  await db.delete(oauthClients).where(inArray(oauthClients.id, surplus));
}
