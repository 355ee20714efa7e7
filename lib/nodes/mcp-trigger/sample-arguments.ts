import { isJsonObject, type Json, type JsonObject } from '@/lib/base/json';

const MAX_DEPTH = 8;

const BY_FORMAT = new Map<Json | undefined, string>([
  ['date', '2026-01-31'],
  ['date-time', '2026-01-31T09:30:00Z'],
  ['time', '09:30:00Z'],
  ['email', 'someone@example.com'],
  ['uri', 'https://example.com/'],
  ['uuid', '00000000-0000-4000-8000-000000000000'],
]);

/** A value for each property. It follows no pattern and no reference, so it may not fit a schema that has them. */
export function sampleArguments({ properties }: JsonObject, depth = 0): JsonObject {
  const described = isJsonObject(properties) && depth < MAX_DEPTH ? Object.entries(properties) : [];
  return Object.fromEntries(described.map(([name, schema]) => [name, sampleOf(schema, depth + 1)]));
}

function sampleOf(schema: Json | undefined, depth: number): Json {
  if (!isJsonObject(schema) || depth > MAX_DEPTH) return null;
  const named = [first(schema.examples), schema.default, schema.const, first(schema.enum)];
  const given = named.find((value) => value !== undefined);
  if (given !== undefined) return given;
  const choice = first(schema.anyOf ?? schema.oneOf);
  if (choice) return sampleOf(choice, depth + 1);
  switch (first(schema.type) ?? schema.type) {
    case 'object':
      return sampleArguments(schema, depth);
    case 'array':
      return schema.items ? [sampleOf(schema.items, depth + 1)] : [];
    case 'integer':
    case 'number':
      return schema.minimum ?? Math.min(1, Number(schema.maximum ?? 1));
    case 'boolean':
      return false;
    case 'null':
      return null;
    default:
      return BY_FORMAT.get(schema.format) ?? 'sample';
  }
}

function first(list: Json | undefined): Json | undefined {
  return Array.isArray(list) ? list[0] : undefined;
}
