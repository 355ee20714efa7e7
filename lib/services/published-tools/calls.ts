// Only the MCP server calls these. They have no field in the API, where `runs:write` would be enough for a key.

import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import type { Json, JsonObject } from '@/lib/base/json';
import { MAX_TOOL_ARGUMENTS_LENGTH } from '@/lib/base/limits';
import { quote } from '@/lib/base/text';
import { readToolResult } from '../apps/app-run';
import { loadToolSchemas } from '../apps/publish';
import { byId, shortText } from '../inputs';
import { ifProtected } from '../passkeys/guard';
import { startRun } from '../runs/control';
import { type RunRecord, requireRun } from '../runs/records';
import { defineRead, defineWrite } from '../service';
import { lockUnarchived } from '../workflows/records';
import { type PublishedTool, selectTools } from './records';

const inEnvironment = z.object({ environment: shortText });

export const listPublishedTools = defineRead({
  permission: 'tool:call',
  input: inEnvironment,
  run: ({ db }, { environment }) => selectTools(db, environment),
});

export const findPublishedTool = defineRead({
  permission: 'tool:call',
  input: inEnvironment.extend({ name: z.string() }),
  async run({ db }, { environment, name }): Promise<PublishedTool | undefined> {
    return shortText.safeParse(name).success ? (await selectTools(db, environment, name))[0] : undefined;
  },
});

export const startPublishedTool = defineWrite({
  permission: 'tool:call',
  alsoNeeds: 'run:start',
  input: inEnvironment.extend({ workflowId: shortText, name: shortText, given: z.custom<JsonObject>() }),
  passkey: ifProtected((_, { environment, name }) => ({
    environments: [environment],
    action: `call the tool ${quote(name)}`,
  })),
  async run(scope, { environment, workflowId, name, given }): Promise<RunRecord> {
    await lockUnarchived(scope.db, workflowId);
    // Read under the lock, since another version may have been activated since the tool was found.
    const [tool] = await selectTools(scope.db, environment, name);
    if (tool?.workflowId !== workflowId)
      throw new AppError('CONFLICT', `${quote(name)} has just been withdrawn. List the tools again.`);
    const { checkArguments } = await loadToolSchemas();
    return startRun(scope, {
      workflowId,
      version: tool.version,
      environment,
      triggerNodeId: tool.nodeId,
      trigger: 'MCP',
      watched: true,
      input: [{ json: checkArguments(tool.inputSchema, given, MAX_TOOL_ARGUMENTS_LENGTH) }],
    });
  },
});

/** For a run that has succeeded. */
export const getToolResult = defineRead({
  permission: 'tool:call',
  alsoNeeds: 'run:read',
  input: byId,
  async run(scope, { id }): Promise<Json> {
    await requireRun(scope.db, id);
    return readToolResult(scope, id);
  },
});
