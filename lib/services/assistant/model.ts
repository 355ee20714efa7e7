import { eq, inArray } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { CONTEXT_TOKENS } from '@/lib/base/model-limits';
import { DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import { quote } from '@/lib/base/text';
import { CONNECTION_TYPES } from '@/lib/catalogue/connection-types';
import type { ConnectionRow } from '@/lib/platform/connections/store';
import { assistantModels } from '@/lib/platform/db/schema/assistant';
import { connections } from '@/lib/platform/db/schema/vault';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { requireConnection } from '../connections/read';
import { nothing, orDefault, shortText } from '../inputs';
import { ifProtected } from '../passkeys/guard';
import { aboutVault } from '../passkeys/stakes';
import { type Actor, defineRead, defineWrite } from '../service';
import { lockVault } from '../vault/records';

const MODEL_TYPES = CONNECTION_TYPES.flatMap(({ id, family }) => (family === 'model' ? id : []));

export interface WorkspaceModel {
  name: string;
  contextTokens: number;
  connection: Pick<ConnectionRow, 'id' | 'workspaceId' | 'environment' | 'name'>;
}

async function workspaceModel(db: WorkspaceDb): Promise<WorkspaceModel | undefined> {
  const { id, workspaceId, environment, name } = connections;
  const [chosen] = await db
    .select(assistantModels, {
      name: assistantModels.model,
      contextTokens: assistantModels.contextTokens,
      connection: { id, workspaceId, environment, name },
    })
    .innerJoin(connections, eq(connections.id, assistantModels.connectionId));
  return chosen;
}

export const getWorkspaceModel = defineRead({
  permission: 'assistant:use',
  input: nothing,
  run: ({ db }) => workspaceModel(db),
});

export interface AssistantSettings {
  chosen: WorkspaceModel | undefined;
  connections: Pick<ConnectionRow, 'id' | 'name'>[];
}

export const getAssistantSettings = defineRead({
  permission: 'assistant:manage',
  input: nothing,
  run: async ({ db }): Promise<AssistantSettings> => ({
    chosen: await workspaceModel(db),
    connections: await db
      .select(
        connections,
        { id: connections.id, name: connections.name },
        eq(connections.environment, DEFAULT_ENVIRONMENT),
        inArray(connections.type, MODEL_TYPES),
      )
      .orderBy(connections.name),
  }),
});

export const setAssistantModel = defineWrite({
  permission: 'assistant:manage',
  input: z.object({
    connectionId: shortText,
    model: shortText.trim().min(1, "Give the model's name, as its provider writes it."),
    contextTokens: orDefault(
      z.int().min(CONTEXT_TOKENS.least).max(CONTEXT_TOKENS.most),
      CONTEXT_TOKENS.usual,
    ),
  }),
  passkey: aboutVault('have the assistant use the connection', ({ db }, { connectionId }) =>
    requireConnection(db, connectionId),
  ),
  async run({ db, actor, audit }, choice): Promise<WorkspaceModel> {
    requirePerson(actor);
    await lockVault(db);
    const connection = await requireConnection(db, choice.connectionId);
    if (!MODEL_TYPES.includes(connection.type) || connection.environment !== DEFAULT_ENVIRONMENT) {
      throw new AppError(
        'INVALID_INPUT',
        `${quote(connection.name)} is not a model connection of ${DEFAULT_ENVIRONMENT}. Choose one that is.`,
      );
    }
    await db
      .insert(assistantModels, choice)
      .onConflictDoUpdate({ target: assistantModels.workspaceId, set: choice });
    const { model, contextTokens } = choice;
    audit({
      action: 'assistant.set_model',
      target: { type: 'connection', id: connection.id, name: connection.name },
      details: { model, contextTokens },
    });
    return { name: model, contextTokens, connection };
  },
});

export const clearAssistantModel = defineWrite({
  permission: 'assistant:manage',
  input: nothing,
  passkey: ifProtected(() => ({
    environments: [DEFAULT_ENVIRONMENT],
    action: "clear the assistant's model",
  })),
  async run({ db, actor, audit, nothingChanged }): Promise<void> {
    requirePerson(actor);
    const cleared = await db.delete(assistantModels).returning();
    if (cleared.length === 0) return nothingChanged();
    audit({ action: 'assistant.clear_model', target: { type: 'workspace', ...actor.workspace } });
  },
});

/** The choice decides where everything that the assistant reads is sent. */
function requirePerson({ channel }: Actor): void {
  if (channel !== 'PERSON')
    throw new AppError('NEEDS_USER', "Only a person can choose the assistant's model, in Settings.");
}
