// A tool that an app's author made with a Tool trigger. The server checks its arguments against their schema.
import { z } from 'zod';
import { CallAppTool, OneAppRun, StartAppTool } from '@/graphql/operations/apps';
import type { ResultOf } from '@/graphql/tada';
import { AppError } from '@/lib/base/errors';
import type { Json, JsonObject } from '@/lib/base/json';
import { quote } from '@/lib/base/text';
import { withOwnNames } from '@/lib/base/tool-schema';
import { humanize, type ToolInfo } from '@/lib/nodes/app/protocol';
import { type Call, defineConsequentialTool, defineTool, type Tool } from '../define-tool';
import { type AppState, requireApp } from '../page/app';
import { proposeToolCall } from '../proposals/app';
import { type Answer, withFields } from '../result';
import { LONGEST_WAIT_SECONDS, pollRun } from './poll-run';

export function authorsTool(slug: string, info: ToolInfo): Tool {
  const { id, name, description, inputSchema, readOnly } = info;
  const declaration = {
    name,
    title: humanize(id.replace('.', ' ')),
    description,
    gives: '`result`',
    input: z.looseObject({}),
    pageSchema: inputSchema,
    needs: 'app',
    returnsUserText: true,
    activity: () => `Use the app's tool ${quote(id)}`,
  } as const;

  function stillOpen(): AppState {
    const state = requireApp().read();
    if (state.slug !== slug) throw new AppError('CONFLICT', 'The app that has this tool was closed.');
    return state;
  }
  const request = (input: object) => ({
    slug,
    id,
    arguments: withOwnNames(inputSchema, input as JsonObject),
    values: stillOpen().values,
  });

  if (readOnly) {
    return defineTool({
      ...declaration,
      effect: 'read',
      permission: 'app:use',
      run: async (input, { query }) => resultAnswer((await query(CallAppTool, request(input))).appToolResult),
    });
  }
  return defineConsequentialTool({
    ...declaration,
    permission: 'run:start',
    propose: (query, input) => proposeToolCall(query, stillOpen(), info, request(input).arguments),
    async run(input, call, { expectedVersion }) {
      const { startAppTool: started } = await call.mutate(StartAppTool, {
        ...request(input),
        expectedVersion,
      });
      const { status, error, result } = await outcomeOf(started, call);
      if (status === 'FAILED') throw new AppError('FAILED', `Run ${started.id} failed. ${error}`);
      return withFields({ runId: started.id, status }, status === 'SUCCEEDED' ? resultAnswer(result) : {});
    },
  });
}

type Outcome = ResultOf<typeof OneAppRun>['appRun'];

async function outcomeOf(started: Pick<Outcome, 'id' | 'status'>, { query }: Call): Promise<Outcome> {
  try {
    return await pollRun(
      async () => (await query(OneAppRun, { id: started.id })).appRun,
      LONGEST_WAIT_SECONDS,
    );
  } catch (error) {
    // The run was accepted, and an error that says to try again would start a second one.
    if (error instanceof AppError && error.retryable) return { ...started, error: null, result: null };
    throw error;
  }
}

function resultAnswer(result: Json): Answer {
  return Array.isArray(result) ? { data: { total: result.length }, lists: { result } } : { data: { result } };
}
