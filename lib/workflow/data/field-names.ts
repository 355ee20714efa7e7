import { isJsonObject, type Json, type JsonObject } from '@/lib/base/json';

const MOST_NESTED = 30;
const MOST_NAMES = 200;

/** An item's fields as dotted names, as deep as the list stays short. A list stands for its first element. */
export function fieldNames(json: JsonObject): string[] {
  for (const depth of [5, 4, 3, 2]) {
    const names = namesIn(json, depth);
    if (names.length <= MOST_NESTED) return names;
  }
  return Object.keys(json).slice(0, MOST_NAMES);
}

function namesIn(value: Json, depth: number): string[] {
  if (depth === 0) return [];
  if (Array.isArray(value)) return isJsonObject(value[0]) ? namesIn({ 0: value[0] }, depth) : [];
  return Object.entries(isJsonObject(value) ? value : {}).flatMap(([key, child]) => {
    const inner = namesIn(child, depth - 1);
    return inner.length > 0 ? inner.map((name) => `${key}.${name}`) : key;
  });
}
