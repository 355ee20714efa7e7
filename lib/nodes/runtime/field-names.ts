import { type ParamName, StepFailure } from '@/lib/engine/step-failure';
import { type Json, type JsonObject, MAX_JSON_DEPTH } from '@/lib/json';
import { listSome, quote } from '@/lib/text';
import { parsePath, readField, withField } from '../field-path';

export const INTO: ParamName = { path: 'into', label: 'Put the result in' };

/** Sets the field that a parameter names. */
export function putField(json: JsonObject, name: string, value: Json, param = INTO): JsonObject {
  const path = Object.hasOwn(json, name) ? [name] : parsePath(name);
  if (path) return withField(json, path, value);
  const reason = `A name is up to ${MAX_JSON_DEPTH} parts joined by single dots, as in customer.name.`;
  throw new StepFailure(reason, { param });
}

/** The item that a node with the `into` and `keepInput` parameters gives. */
export function withResult(
  input: JsonObject,
  { into, keepInput }: { into: string; keepInput: boolean },
  result: Json,
): JsonObject {
  return putField(keepInput ? input : {}, into, result);
}

/** What to tell the author about names that no item has, which are most likely mistyped. */
export function unknownFields(items: readonly JsonObject[], names: readonly string[]): string[] {
  const known = () => listSome(Object.keys(items[0] ?? {})) || 'no fields';
  return [...new Set(names)]
    .filter((name) => items.every((json) => readField(json, name) === undefined))
    .map((name) => `No item has a field ${quote(name)}. Check its spelling: the first item has ${known()}.`);
}
