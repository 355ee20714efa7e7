import { AppError } from '@/lib/base/errors';
import type { JsonObject } from '@/lib/base/json';
import { MAX_TOOL_ARGUMENTS_LENGTH } from '@/lib/base/limits';
import { MAIN_PORT } from '@/lib/node-kit/define-node';
import { defineExecutor } from '@/lib/node-kit/executor';
import { checkArguments, schemaFault } from '@/lib/node-kit/server/tool-arguments';
import { StepFailure } from '@/lib/node-kit/step-failure';
import { schemaOf } from '@/lib/node-kit/tool-fields';
import type mcpTrigger from './definition';

/** A client's arguments have been checked already. Those of a test, or of a run repeated on a newer version, have not. */
export default defineExecutor<typeof mcpTrigger>(async ({ items, fixed, emit }) => {
  const schema = schemaOf({ schema: fixed('schema') ?? null });
  const fault = schemaFault(schema);
  if (fault) throw new StepFailure(fault, { param: { path: 'schema', label: 'Input schema' } });
  for (const [index, json] of items.entries()) emit(MAIN_PORT, checked(schema, json), index);
});

function checked(schema: JsonObject, given: JsonObject): JsonObject {
  try {
    return checkArguments(schema, given, MAX_TOOL_ARGUMENTS_LENGTH);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    throw new StepFailure(
      `A client would be refused: ${error.message} For a test, fill in Sample arguments that fit the schema.`,
    );
  }
}
