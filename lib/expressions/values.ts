import { isJsonObject, type Json } from '@/lib/json';
import { quote } from '@/lib/text';

const NUMERIC = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*/g;

/** How a value reads inside text: nothing when missing, a list joined by commas, an object as JSON. */
export function toText(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(toText).join(',');
  return isJsonObject(value) ? JSON.stringify(value) : String(value ?? '');
}

/** A number, or text that spells one in decimal. */
export function toNumber(value: Json | undefined): number | undefined {
  const number = typeof value === 'string' && NUMERIC.test(value.trim()) ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}

/** A boolean, or text that spells one. */
export function toBoolean(value: Json | undefined): boolean | undefined {
  const word = typeof value === 'string' ? value.trim().toLowerCase() : value;
  if (word === true || word === 'true') return true;
  return word === false || word === 'false' ? false : undefined;
}

/** Whether this spells an integer that a JavaScript number would round. */
export function isWideInteger(text: string): boolean {
  return /^-?[1-9]\d{15,}$/.test(text) && !Number.isSafeInteger(Number(text));
}

/** Like `JSON.parse`, but an integer that a number would round becomes text, and keeps every digit. */
export function parseJson(text: string): Json {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (isWideInteger(token) ? `"${token}"` : token)));
}

/** "the text 'abc'", "a list": a value as an error message mentions it. */
export function describeValue(value: Json | undefined): string {
  if (value === undefined) return 'a missing value';
  if (typeof value === 'string') return value === '' ? 'empty text' : `the text ${quote(value)}`;
  if (typeof value === 'number') return `the number ${value}`;
  if (Array.isArray(value)) return 'a list';
  return isJsonObject(value) ? 'an object' : String(value);
}
