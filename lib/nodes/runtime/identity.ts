import { isJsonObject, type Json } from '@/lib/json';

/** Text that is the same for equal values, whatever the order of their keys. 1 and "1" differ. */
export function identityOf(value: Json | undefined, ignoreCase = false): string {
  if (typeof value === 'string') return JSON.stringify(ignoreCase ? value.toLowerCase() : value);
  if (Array.isArray(value)) return `[${value.map((element) => identityOf(element, ignoreCase))}]`;
  if (!isJsonObject(value)) return String(value ?? null);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${identityOf(value[key], ignoreCase)}`)}}`;
}
