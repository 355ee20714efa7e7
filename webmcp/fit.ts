import type { AppError } from '@/lib/base/errors';
import { isJsonObject, wideIntegersAsText } from '@/lib/base/json';
import type { Data, ToolResult } from '@/lib/base/terms/tools';
import { shorten } from '@/lib/base/text';
import { type Answer, RESULT_BUDGET } from './result';

interface Limits {
  characters: number;
  entries: number;
  depth: number;
}

/** Each is tried in turn on what is too large even alone. */
const EVER_TIGHTER: readonly Limits[] = [
  { characters: 1_000, entries: 100, depth: 12 },
  { characters: 500, entries: 60, depth: 10 },
  { characters: 250, entries: 40, depth: 8 },
  { characters: 120, entries: 30, depth: 6 },
  { characters: 60, entries: 20, depth: 5 },
  { characters: 60, entries: 12, depth: 4 },
  { characters: 30, entries: 8, depth: 3 },
  { characters: 30, entries: 8, depth: 1 },
  { characters: 14, entries: 6, depth: 1 },
  { characters: 14, entries: 3, depth: 2 },
  { characters: 14, entries: 0, depth: 0 },
];

/** Leaves room for rows beside fields that are themselves long. */
const FIELDS_BUDGET = 900;

/** Leaves room for the frame of a result, and one short row. */
export const FITTED_FIELDS_BUDGET = RESULT_BUDGET - 150;

/** No row is shorter than a digit and a comma. */
const MOST_ROWS = RESULT_BUDGET / 2;

export const sizeOf = (value: unknown): number => JSON.stringify(value).length;

/** Drops whole rows first, and shortens values only when one row alone is too much. Every page has a row. */
export function fitAnswer(answer: Answer): ToolResult {
  const { data = {}, lists = {}, offset, hasMore = false, isCut = false } = wideIntegersAsText(answer);
  const rows = Object.entries(lists).flatMap(([list, values]) => values.map((value) => ({ list, value })));

  const assemble = (fields: Data, kept: typeof rows, isShortened: boolean): ToolResult => {
    const isPartial = kept.length < rows.length;
    const keptLists = Object.fromEntries(
      Object.keys(lists).map((name) => [
        name,
        kept.filter(({ list }) => list === name).map(({ value }) => value),
      ]),
    );
    const paging = offset !== undefined && (isPartial || hasMore) && { nextOffset: offset + kept.length };
    return {
      ok: true,
      data: { ...fields, ...keptLists, ...paging, ...answer.fieldsFor?.(keptLists) },
      ...((isShortened || isPartial || isCut) && { truncated: true }),
    };
  };

  const whole = rows.length <= MOST_ROWS ? assemble(data, rows, false) : undefined;
  if (whole && sizeOf(whole) <= RESULT_BUDGET) return whole;

  const fields = tighten(
    (limits) => (limits ? shrinkFields(data, limits) : data),
    (candidate) =>
      rows.length > 0
        ? sizeOf(candidate) <= (answer.isFitted ? FITTED_FIELDS_BUDGET : FIELDS_BUDGET)
        : sizeOf(assemble(candidate, [], true)) <= RESULT_BUDGET,
  );
  let count = 0;
  while (count < rows.length && sizeOf(assemble(fields, rows.slice(0, count + 1), true)) <= RESULT_BUDGET)
    count++;
  const [first] = rows;
  if (count > 0 || !first) return assemble(fields, rows.slice(0, count), true);

  return tighten(
    (limits) => assemble(fields, [limits ? { ...first, value: shrink(first.value, limits) } : first], true),
    (candidate) => sizeOf(candidate) <= RESULT_BUDGET,
  );
}

export function fitError({ code, message, retryable }: AppError): ToolResult {
  for (let length = RESULT_BUDGET; ; length -= 100) {
    const result: ToolResult = { ok: false, error: { code, message: shorten(message, length), retryable } };
    if (sizeOf(result) <= RESULT_BUDGET) return result;
  }
}

/** Fields that add at most `room` characters to an object. Small ones stay whole, and large ones share the rest. */
export function shareRoom(fields: Data, room: number): Data {
  const fitted = { ...fields };
  const smallestFirst = Object.keys(fields).sort((a, b) => sizeOf([fields[a]]) - sizeOf([fields[b]]));
  let left = room;
  for (const [place, name] of smallestFirst.entries()) {
    const cost = (value: unknown) => (value === undefined ? 0 : sizeOf({ [name]: value }) - 1);
    const share = left / (smallestFirst.length - place);
    const value = tighten(
      (limits) => (limits ? shrink(fields[name], limits) : fields[name]),
      (candidate) => cost(candidate) <= share,
    );
    fitted[name] = cost(value) <= left ? value : undefined;
    left -= cost(fitted[name]);
  }
  return fitted;
}

function tighten<T>(make: (limits?: Limits) => T, fits: (candidate: T) => boolean): T {
  let candidate = make();
  for (const limits of EVER_TIGHTER) {
    if (fits(candidate)) break;
    candidate = make(limits);
  }
  return candidate;
}

/** A result's own fields are its contract, so all of them stay. */
function shrinkFields(data: Data, limits: Limits): Data {
  return Object.fromEntries(Object.entries(data).map(([name, value]) => [name, shrink(value, limits)]));
}

function shrink(value: unknown, limits: Limits): unknown {
  if (typeof value === 'string') return shorten(value, limits.characters);
  if (!Array.isArray(value) && !isJsonObject(value)) return value;
  if (limits.depth === 0) return '…';
  const inner = { ...limits, depth: limits.depth - 1 };
  const entries = Object.entries(value);
  const kept = entries
    .slice(0, limits.entries)
    .map(([key, child]) => [shorten(key, limits.characters), shrink(child, inner)] as const);
  const dropped = entries.length - kept.length;
  const all = dropped > 0 ? [...kept, ['…', `${dropped} more`] as const] : kept;
  return Array.isArray(value) ? all.map(([, child]) => child) : Object.fromEntries(all);
}
