// Checks a tool's arguments against a schema that its author wrote.
import { AppError } from '@/lib/base/errors';
import { isJsonObject, type Json, type JsonObject, stringifyJson } from '@/lib/base/json';
import { shorten } from '@/lib/base/text';
import { mismatchOf, validatorOf } from './json-schema';

const MAX_ARGUMENTS_LENGTH = 100_000;

/** Why the schema cannot be used, if it cannot. */
export function schemaFault(schema: JsonObject): string | undefined {
  try {
    validatorOf(schema);
    return undefined;
  } catch (error) {
    return `The input schema is not valid: ${shorten(error instanceof Error ? error.message : '', 300)}.`;
  }
}

/** Gives the arguments with the schema's defaults filled in, or throws INVALID_INPUT. */
export function checkArguments(
  schema: JsonObject,
  given: JsonObject,
  maxLength = MAX_ARGUMENTS_LENGTH,
): JsonObject {
  const text = stringifyJson(given);
  if (text.length > maxLength) {
    throw new AppError('INVALID_INPUT', `The arguments have more than ${maxLength} characters.`);
  }
  const validate = validatorOf(schema);
  // Ajv knows no bigint, so it checks a copy in which wide integers are rounded.
  const copy: JsonObject = JSON.parse(text);
  const mismatch = mismatchOf(validate, copy, 'The arguments');
  if (mismatch !== undefined) throw new AppError('INVALID_INPUT', mismatch);
  return withExactIntegers(copy, given) as JsonObject;
}

function withExactIntegers(filled: Json, given: Json | undefined): Json {
  if (typeof given === 'bigint') return given;
  if (Array.isArray(filled) && Array.isArray(given))
    return filled.map((each, index) => withExactIntegers(each, given[index]));
  if (!isJsonObject(filled) || !isJsonObject(given)) return filled;
  return Object.fromEntries(
    Object.entries(filled).map(([key, each]) => [key, withExactIntegers(each, given[key])]),
  );
}
