import { eq } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { listSome, quote } from '@/lib/base/text';
import { connectionType } from '@/lib/catalogue/connection-types';
import { allowsUrl, hostsBeyond } from '@/lib/node-kit/connection-hosts';
import {
  changedSettings,
  fieldsOfKind,
  outdatesTokens,
  secretBuysTokens,
} from '@/lib/node-kit/define-connection';
import { NO_PACE, paceShape } from '@/lib/node-kit/pace';
import { type ConnectionRow, markEdited, setOwnSecret } from '@/lib/platform/connections/store';
import { connections, secrets } from '@/lib/platform/db/schema/vault';
import { orDefault, shortText } from '../inputs';
import { aboutSecretValue, aboutVault } from '../passkeys/stakes';
import { defineWrite, type WriteScope } from '../service';
import {
  asSeen,
  credentialEdit,
  found,
  lockVault,
  lockVaultOf,
  newCredential,
  placesBeyond,
  requireAsSeen,
  requireRoom,
  requireUnused,
} from '../vault/records';
import { namedSecrets } from '../vault/secrets';
import { type FieldInput, fieldsInput, hostsOf, requireWebAddress, settingsFrom } from './fields';
import {
  auditOf,
  type ConnectionRecord,
  describeConnection,
  requireConnection,
  selectConnections,
} from './read';

export const createConnection = defineWrite({
  permission: 'vault:manage',
  input: newCredential.extend({
    type: shortText,
    testUrl: shortText.nullish(),
    fields: fieldsInput,
    pace: orDefault(paceShape.pace, NO_PACE.pace),
    pacePer: orDefault(paceShape.pacePer, NO_PACE.pacePer),
  }),
  passkey: aboutSecretValue('create the connection', (_, connection) => connection),
  async run(scope, { fields, testUrl, ...given }) {
    const { db, audit } = scope;
    await lockVaultOf(db, given.environment);
    const type = connectionType(given.type);
    const settings = settingsFrom(type, fields, {});
    const hosts = hostsOf(type, settings, given.hosts);
    const draft = { ...given, id: newId(), hosts, settings, testUrl: testUrl || null, sharedSecrets: {} };
    await requireValid(scope, draft);
    await db.insert(connections, draft);
    const row = await requireConnection(db, draft.id);
    await saveSecrets(scope, row, fields, { kept: [], newPlaces: [] });
    audit({ action: 'connection.create', ...auditOf(row, { type: row.type, hosts: row.hosts }) });
    return describeConnection(scope, row.id);
  },
});

export const updateConnection = defineWrite({
  permission: 'vault:manage',
  input: credentialEdit.extend({
    testUrl: shortText.nullish(),
    fields: orDefault(fieldsInput, []),
    pace: paceShape.pace.nullish(),
    pacePer: paceShape.pacePer.nullish(),
  }),
  passkey: aboutSecretValue('change the connection', ({ db }, { id }) => requireConnection(db, id)),
  async run(scope, { id, fields, ...given }) {
    const { db, keyring, audit } = scope;
    const before = await lockConnection(scope, id);
    const type = connectionType(before.type);
    const settings = settingsFrom(type, fields, before.settings);
    const changes = {
      name: given.name ?? before.name,
      hosts: hostsOf(type, settings, given.hosts ?? before.hosts),
      testUrl: (given.testUrl ?? before.testUrl) || null,
      pace: given.pace ?? before.pace,
      pacePer: given.pacePer ?? before.pacePer,
      settings,
    };
    const row = { ...before, ...changes };
    await requireValid(scope, row);
    if (row.name !== before.name)
      requireUnused(
        before.name,
        'workflows',
        before.usedBy,
        'Nodes find it by its name, so it cannot be renamed.',
      );

    const newEndpoints = changedSettings(type, before.settings, settings).flatMap((name) =>
      type.fields[name]?.kind === 'endpoint' ? (settings[name] ?? []) : [],
    );
    const newPlaces = [...hostsBeyond(before.hosts, row.hosts), ...newEndpoints];
    const replaced = await saveSecrets(scope, row, fields, { kept: before.secretFields, newPlaces });

    await db.update(connections, changes, eq(connections.id, id));
    const voidsTokens =
      outdatesTokens(type, before, row) ||
      (replaced.length > 0 && (secretBuysTokens(type) || before.status === 'WRONG_KEY'));
    await markEdited(db, keyring, row, voidsTokens);
    audit({ action: 'connection.update', ...auditOf(row, { hosts: row.hosts, replaced }) });
    return describeConnection(scope, id);
  },
});

export const deleteConnection = defineWrite({
  permission: 'vault:manage',
  input: asSeen,
  passkey: aboutVault('delete the connection', ({ db }, { id }) => requireConnection(db, id)),
  async run(scope, { id, expectedUpdatedAt }) {
    const connection = await lockConnection(scope, id);
    requireAsSeen(connection, expectedUpdatedAt);
    const active = connection.usedBy.filter(({ activeIn }) => activeIn.length > 0);
    requireUnused(
      connection.name,
      'workflows',
      active,
      'Deactivate them, or activate versions that do without it.',
    );
    if (connection.usedByAssistant) {
      throw new AppError(
        'CONFLICT',
        `The assistant uses ${quote(connection.name)}. Choose another model in Settings first.`,
      );
    }
    await scope.db.delete(connections, eq(connections.id, id));
    scope.audit({ action: 'connection.delete', ...auditOf(connection) });
    return id;
  },
});

async function lockConnection(scope: WriteScope, id: string): Promise<ConnectionRecord> {
  await lockVault(scope.db);
  await selectConnections(scope.db, eq(connections.id, id)).for('update');
  return describeConnection(scope, id);
}

async function requireValid(
  { db }: WriteScope,
  connection: Pick<ConnectionRow, 'id' | 'name' | 'environment' | 'hosts' | 'testUrl'>,
): Promise<void> {
  const { hosts, testUrl } = connection;
  await requireRoom(db, 'connection', connection);
  if (testUrl && !allowsUrl(hosts, requireWebAddress('The test URL', testUrl))) {
    throw new AppError('INVALID_INPUT', "The test URL must be on one of the connection's hosts.");
  }
}

/**
 * Only someone who knows a secret may send it somewhere new: the connection's own must be entered again, and a
 * named one goes no further than its own hosts. Gives the names of the fields that were replaced.
 */
async function saveSecrets(
  scope: WriteScope,
  row: ConnectionRow,
  given: FieldInput[],
  { kept, newPlaces }: { kept: ConnectionRecord['secretFields']; newPlaces: string[] },
): Promise<string[]> {
  const sharedSecrets: Record<string, string> = {};
  const replaced: string[] = [];
  for (const [field, { label, optional }] of fieldsOfKind(connectionType(row.type), 'secret')) {
    const input = given.find(({ name, value, secretId }) => name === field && (value ?? secretId) != null);
    const old = kept.find((each) => each.field === field);
    const secretId = (input ?? old)?.secretId;
    if (secretId != null) {
      await requireSharable(scope, secretId, row);
      sharedSecrets[field] = secretId;
    } else if (!optional && !(input ? input.value : old)) {
      throw new AppError('INVALID_INPUT', `${label} is required.`);
    } else if (!input && old && newPlaces.length > 0) {
      throw new AppError(
        'INVALID_INPUT',
        `Enter the ${label.toLowerCase()} again, to allow it to be sent to ${listSome(newPlaces)}.`,
      );
    }
    if (!input) continue;
    await setOwnSecret(scope.db, scope.keyring, row, field, input.value ?? undefined);
    replaced.push(field);
  }
  await scope.db.update(connections, { sharedSecrets }, eq(connections.id, row.id));
  return replaced;
}

async function requireSharable(scope: WriteScope, secretId: string, row: ConnectionRow): Promise<void> {
  const named = await namedSecrets(scope, eq(secrets.id, secretId));
  const secret = found(
    'secret',
    named.filter(({ environment }) => environment === row.environment),
  );
  const beyond = placesBeyond(secret.hosts, row);
  if (beyond.length === 0) return;
  throw new AppError(
    'INVALID_INPUT',
    `The secret ${quote(secret.name)} may not be sent to ${listSome(beyond)}. Add that to its hosts in the vault first.`,
  );
}
