import { eq, getTableColumns, isNotNull, type SQL, sql } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { listSome, quote } from '@/lib/base/text';
import { connectionType } from '@/lib/catalogue/connection-types';
import { hostsBeyond } from '@/lib/node-kit/connection-hosts';
import { secretBuysTokens } from '@/lib/node-kit/define-connection';
import { type ConnectionRow, markEdited } from '@/lib/platform/connections/store';
import { connections, secrets } from '@/lib/platform/db/schema/vault';
import { requireEnvironment } from '../environments/records';
import { aboutSecretValue, aboutVault } from '../passkeys/stakes';
import { defineRead, defineWrite, type ReadScope } from '../service';
import {
  asSeen,
  credentialEdit,
  found,
  inEnvironment,
  keepSpaces,
  lockVault,
  lockVaultOf,
  newCredential,
  placesBeyond,
  requireAsSeen,
  requireRoom,
  requireUnused,
  trimmedUnlessMeant,
  valueInput,
} from './records';

/** All that is ever told about a named secret. */
export interface SecretRecord {
  id: string;
  environment: string;
  name: string;
  hosts: string[];
  updatedAt: Date;
  /** This server has the key that it was encrypted with. */
  readable: boolean;
  usedBy: ConnectionRow[];
}

const NOT_EMPTY = { path: ['value'], error: 'Enter the secret.' };

const auditOf = ({ id, name, environment, hosts }: SecretRecord) => ({
  target: { type: 'secret', id, name },
  details: { environment, hosts },
});

export async function namedSecrets({ db, keyring }: ReadScope, which: SQL): Promise<SecretRecord[]> {
  const { id, environment, name, hosts, updatedAt, keyId } = secrets;
  const columns = { id, environment, name: sql<string>`${name}`, hosts, updatedAt, keyId };
  const rows = await db.select(secrets, columns, isNotNull(name), which).orderBy(name);
  const users = await db.select(connections, getTableColumns(connections)).orderBy(connections.name);
  const { keyIds } = keyring;
  return rows.map(({ keyId, ...secret }) => ({
    ...secret,
    readable: keyIds.includes(keyId),
    usedBy: users.filter(({ sharedSecrets }) => Object.values(sharedSecrets).includes(secret.id)),
  }));
}

export async function requireSecret(scope: ReadScope, id: string): Promise<SecretRecord> {
  return found('secret', await namedSecrets(scope, eq(secrets.id, id)));
}

export const listSecrets = defineRead({
  permission: 'vault:manage',
  input: inEnvironment,
  async run(scope, { environment }) {
    await requireEnvironment(scope.db, environment);
    return namedSecrets(scope, eq(secrets.environment, environment));
  },
});

export const createSecret = defineWrite({
  permission: 'vault:manage',
  input: newCredential
    .extend({ value: valueInput, keepSpaces })
    .transform(trimmedUnlessMeant)
    .refine(({ value }) => value !== '', NOT_EMPTY),
  passkey: aboutSecretValue('create the secret', (_, secret) => secret),
  async run(scope, { value, ...secret }) {
    const { db, actor, keyring, audit } = scope;
    await lockVaultOf(db, secret.environment);
    await requireRoom(db, 'secret', secret);
    const id = newId();
    await db.insert(secrets, {
      id,
      ...secret,
      ...keyring.seal({ workspaceId: actor.workspace.id, id }, value),
    });
    const created = await requireSecret(scope, id);
    audit({ action: 'secret.create', ...auditOf(created) });
    return created;
  },
});

export const updateSecret = defineWrite({
  permission: 'vault:manage',
  input: credentialEdit
    .extend({ value: valueInput.nullish(), keepSpaces })
    .transform(trimmedUnlessMeant)
    .refine(({ value }) => value !== '', NOT_EMPTY),
  passkey: aboutSecretValue('change the secret', (scope, { id }) => requireSecret(scope, id)),
  async run(scope, { id, value, ...changes }) {
    const { db, actor, keyring, audit } = scope;
    await lockVault(db);
    const before = await requireSecret(scope, id);
    const name = changes.name ?? before.name;
    const hosts = changes.hosts ?? before.hosts;
    await requireRoom(db, 'secret', { ...before, name });

    const added = hostsBeyond(before.hosts, hosts);
    if (added.length > 0 && !value) {
      throw new AppError(
        'INVALID_INPUT',
        `Enter the secret again, to allow it to be sent to ${listSome(added)}.`,
      );
    }
    for (const connection of before.usedBy) {
      const needed = placesBeyond(hosts, connection);
      if (needed.length === 0) continue;
      throw new AppError(
        'CONFLICT',
        `The connection ${quote(connection.name)} sends this secret to ${listSome(needed)}. Change it first.`,
      );
    }

    const sealed = value ? keyring.seal({ workspaceId: actor.workspace.id, id }, value) : {};
    await db.update(secrets, { name, hosts, ...sealed, updatedAt: new Date() }, eq(secrets.id, id));
    for (const connection of before.usedBy)
      await markEdited(
        db,
        keyring,
        connection,
        Boolean(value) && secretBuysTokens(connectionType(connection.type)),
      );
    const after = await requireSecret(scope, id);
    const { target, details } = auditOf(after);
    audit({ action: 'secret.update', target, details: { ...details, replaced: Boolean(value) } });
    return after;
  },
});

export const deleteSecret = defineWrite({
  permission: 'vault:manage',
  input: asSeen,
  passkey: aboutVault('delete the secret', (scope, { id }) => requireSecret(scope, id)),
  async run(scope, { id, expectedUpdatedAt }) {
    await lockVault(scope.db);
    const secret = await requireSecret(scope, id);
    requireAsSeen(secret, expectedUpdatedAt);
    requireUnused(secret.name, 'connections', secret.usedBy, 'Change them first.');
    await scope.db.delete(secrets, eq(secrets.id, id));
    scope.audit({ action: 'secret.delete', ...auditOf(secret) });
    return id;
  },
});
