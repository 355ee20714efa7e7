import { eq } from 'drizzle-orm';
import { z } from 'zod';
import type { Check } from '@/lib/platform/connections/connector';
import { connections } from '@/lib/platform/db/schema/vault';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { byId } from '../inputs';
import { aboutVault } from '../passkeys/stakes';
import { defineRead, defineSeries, defineWrite } from '../service';
import { lockVault } from '../vault/records';
import { auditOf, type ConnectionRecord, describeConnection, requireConnection } from './read';

export async function recordCheck(db: WorkspaceDb, id: string, check: Check): Promise<void> {
  await db.update(
    connections,
    { lastCheck: { ...check, at: new Date().toISOString() } },
    eq(connections.id, id),
  );
}

const sendTest = defineRead({
  permission: 'vault:manage',
  input: byId,
  async run({ db, connector }, { id }) {
    const connection = await requireConnection(db, id);
    return { id, updatedAt: connection.updatedAt, ...(await connector.test(connection)) };
  },
});

const recordTest = defineWrite({
  permission: 'vault:manage',
  input: byId.extend({ updatedAt: z.date(), ok: z.boolean(), message: z.string() }),
  passkey: 'never',
  async run(scope, { id, updatedAt, ...outcome }) {
    await lockVault(scope.db);
    const isOutdated = (await requireConnection(scope.db, id)).updatedAt > updatedAt;
    const check = isOutdated
      ? { ok: false, message: 'It was changed during the test. Test it again.' }
      : outcome;
    await recordCheck(scope.db, id, check);
    const connection = await describeConnection(scope, id);
    scope.audit({ action: 'connection.test', ...auditOf(connection, { ok: check.ok }) });
    return connection;
  },
});

/** In two parts, so that no transaction waits for the network. */
export const testConnection = defineSeries({
  permission: 'vault:manage',
  input: byId,
  passkey: aboutVault('test the connection', ({ db }, { id }) => requireConnection(db, id)),
  run: async (caller, input): Promise<ConnectionRecord> => recordTest(caller, await sendTest(caller, input)),
});
