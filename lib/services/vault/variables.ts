import { eq, getTableColumns } from 'drizzle-orm';
import { z } from 'zod';
import { quote } from '@/lib/base/text';
import { variables } from '@/lib/platform/db/schema/vault';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { requireEnvironment } from '../environments/records';
import { ifProtected } from '../passkeys/guard';
import { aboutVault, factOf } from '../passkeys/stakes';
import { defineRead, defineWrite } from '../service';
import {
  asSeen,
  found,
  inEnvironment,
  lockVault,
  lockVaultOf,
  requireAsSeen,
  requireRoom,
  valueInput,
} from './records';

export type VariableRecord = typeof variables.$inferSelect;

const targetOf = ({ id, name }: VariableRecord) => ({ type: 'variable', id, name });

export async function requireVariable(db: WorkspaceDb, id: string): Promise<VariableRecord> {
  return found('variable', await db.select(variables, getTableColumns(variables), eq(variables.id, id)));
}

export const listVariables = defineRead({
  permission: 'connection:use',
  input: inEnvironment,
  async run({ db }, { environment }): Promise<VariableRecord[]> {
    await requireEnvironment(db, environment);
    return db
      .select(variables, getTableColumns(variables), eq(variables.environment, environment))
      .orderBy(variables.name);
  },
});

export const setVariable = defineWrite({
  permission: 'vault:manage',
  input: inEnvironment.extend({
    name: z
      .string()
      .regex(
        /^(?!__proto__$)[A-Za-z_]\w{0,63}$/,
        'Use up to 64 letters, digits and underscores, and no digit first.',
      ),
    value: valueInput,
  }),
  passkey: ifProtected(async ({ db }, { environment, name, value }) => {
    await lockVault(db);
    const isIt = [eq(variables.environment, environment), eq(variables.name, name)];
    const [before] = await db.select(variables, { value: variables.value }, ...isIt);
    return {
      environments: [environment],
      action: `set the variable ${quote(name)} in ${environment}`,
      facts: [...factOf('Value now', before?.value), ...factOf('New value', value)],
      revision: before,
    };
  }),
  async run({ db, audit }, { environment, name, value }): Promise<VariableRecord> {
    await lockVaultOf(db, environment);
    const isSet = await db.count(variables, eq(variables.environment, environment), eq(variables.name, name));
    if (!isSet) await requireRoom(db, 'variable', { name, environment });
    const saved = await db
      .insert(variables, { environment, name, value })
      .onConflictDoUpdate({
        target: [variables.workspaceId, variables.environment, variables.name],
        set: { value, updatedAt: new Date() },
      })
      .returning();
    const variable = found('variable', saved);
    audit({ action: 'variable.set', target: targetOf(variable), details: { environment } });
    return variable;
  },
});

export const deleteVariable = defineWrite({
  permission: 'vault:manage',
  input: asSeen,
  passkey: aboutVault('delete the variable', ({ db }, { id }) => requireVariable(db, id)),
  async run({ db, audit }, { id, expectedUpdatedAt }) {
    await lockVault(db);
    const variable = await requireVariable(db, id);
    requireAsSeen(variable, expectedUpdatedAt);
    await db.delete(variables, eq(variables.id, id));
    audit({
      action: 'variable.delete',
      target: targetOf(variable),
      details: { environment: variable.environment },
    });
    return id;
  },
});
