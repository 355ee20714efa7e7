import { desc, eq, getTableColumns, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { can } from '@/lib/base/terms/permissions';
import { knownScopes, SCOPE_NAMES } from '@/lib/base/terms/scopes';
import { quote } from '@/lib/base/text';
import { apiKeys } from '@/lib/platform/db/schema/api-keys';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { nameSchema } from '@/lib/workflow/document';
import { authorName } from '../author';
import { byId, nothing } from '../inputs';
import { ifAnyProtected } from '../passkeys/guard';
import { type Actor, defineRead, defineWrite } from '../service';
import { hashToken, newToken } from '../tokens';
import { KEY_PREFIX } from './authenticate';

const MAX_KEYS_PER_MEMBER = 100;
const SHOWN_CHARACTERS = KEY_PREFIX.length + 4;

const { tokenHash: _tokenHash, ...keyDetails } = getTableColumns(apiKeys);
const keyColumns = { ...keyDetails, ownerName: authorName(apiKeys.userId) };

export type ApiKeyRecord = Omit<typeof apiKeys.$inferSelect, 'tokenHash'> & { ownerName: string | null };

export const listApiKeys = defineRead({
  permission: 'api_key:manage',
  input: nothing,
  run: async ({ db, actor }): Promise<ApiKeyRecord[]> =>
    db.select(apiKeys, keyColumns, inReachOf(actor)).orderBy(desc(apiKeys.createdAt), apiKeys.id),
});

export const createApiKey = defineWrite({
  permission: 'api_key:manage',
  input: z.object({
    name: nameSchema,
    scopes: z.array(z.enum(SCOPE_NAMES)).min(1, 'Choose at least one scope.'),
    expiresAt: z
      .date()
      .refine((time) => time > new Date(), 'Give a time in the future.')
      .nullish(),
  }),
  passkey: ifAnyProtected((_, { name, scopes, expiresAt }) => ({
    action: `create the API key ${quote(name)}`,
    facts: [
      ['Scopes', scopes.join(', ')],
      ['Expires', expiresAt?.toISOString().slice(0, 10) ?? 'Never'],
      ['Effect', 'Whoever holds the key needs no passkey.'],
    ],
  })),
  async run({ db, actor, audit }, { name, expiresAt, scopes: asked }) {
    if ((await db.count(apiKeys, eq(apiKeys.userId, actor.user.id))) >= MAX_KEYS_PER_MEMBER) {
      const message = `You have ${MAX_KEYS_PER_MEMBER} API keys in this workspace, which is the most. Revoke one first.`;
      throw new AppError('CONFLICT', message);
    }
    const id = newId();
    const token = KEY_PREFIX + newToken().token;
    const scopes = knownScopes(asked);
    await db.insert(apiKeys, {
      id,
      userId: actor.user.id,
      name,
      scopes,
      expiresAt,
      tokenHash: hashToken(token),
      prefix: token.slice(0, SHOWN_CHARACTERS),
    });
    audit({
      action: 'api_key.create',
      target: { type: 'api_key', id, name },
      details: { scopes, expiresAt: expiresAt?.toISOString() ?? null },
    });
    return { apiKey: await requireKey(db, actor, id), token };
  },
});

export const revokeApiKey = defineWrite({
  permission: 'api_key:manage',
  input: byId,
  passkey: ifAnyProtected(async ({ db, actor }, { id }) => ({
    action: `revoke the API key ${quote((await requireKey(db, actor, id)).name)}`,
  })),
  async run({ db, actor, audit }, { id }) {
    const { name, ownerName } = await requireKey(db, actor, id);
    await db.delete(apiKeys, eq(apiKeys.id, id));
    audit({ action: 'api_key.revoke', target: { type: 'api_key', id, name }, details: { owner: ownerName } });
    return id;
  },
});

/** Those who manage members see everyone's keys; others see their own. */
function inReachOf({ role, user }: Actor): SQL | undefined {
  return can(role, 'member:manage') ? undefined : eq(apiKeys.userId, user.id);
}

async function requireKey(db: WorkspaceDb, actor: Actor, id: string): Promise<ApiKeyRecord> {
  const [key] = await db.select(apiKeys, keyColumns, eq(apiKeys.id, id), inReachOf(actor));
  if (!key)
    throw new AppError('NOT_FOUND', `You have no API key with the id ${quote(id)} in this workspace.`);
  return key;
}
