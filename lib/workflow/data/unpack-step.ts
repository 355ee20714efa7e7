// The way back from what `packStep` stores. A row from before there was packing reads as it is.
import type { JsonObject } from '@/lib/base/json';
import type { Item, ItemSource } from '@/lib/node-kit/items';
import type { BatchRef, PortItems } from '../run';
import { joinLazily, type LazyItems, type LazyList } from './item-index';
import { isPacked, type StoredItem } from './pack-step';

export type LazyPorts = ReadonlyMap<string, LazyItems>;

/** What a step's row tells of its input. */
export interface StoredInput {
  input: LazyPorts;
  inputCounts: Record<string, number>;
  batches: readonly BatchRef[] | null;
}

/** The steps whose output must be at hand to read this input. */
export function stepsLeanedOn({ input, batches }: StoredInput): number[] {
  return input.size > 0 ? [] : (batches ?? []).map(({ step }) => step);
}

export function unpackInput(
  { input, inputCounts, batches }: StoredInput,
  outputOf: (step: number) => LazyPorts | undefined,
): LazyPorts {
  if (input.size > 0) return input;
  const all = joinLazily(
    (batches ?? []).map(({ step, output, start, count }) => {
      const items = outputOf(step)?.get(output);
      if (!items) throw new Error(`Step ${step}, whose items a later one was given, is not stored.`);
      return stretchOf(items, start, count);
    }),
  );
  let end = 0;
  return new Map(
    Object.entries(inputCounts).map(([port, count]) => {
      end += count;
      return [port, stretchOf(all, end - count, count)];
    }),
  );
}

/** For a trigger, `input` has the run's. */
export function unpackOutput(
  output: ReadonlyMap<string, LazyList<StoredItem>>,
  input: LazyPorts,
  batches: StoredInput['batches'],
): LazyPorts {
  const given = joinLazily([...input.values()]);
  const places = joinLazily((batches ?? []).map(placesIn));
  function unpack(stored: StoredItem | undefined): Item | undefined {
    if (!stored || !isPacked(stored)) return stored;
    const { from, set, at } = stored;
    const first = typeof from === 'number' ? from : (from[0] ?? 0);
    const { json, files } = stored.json ? stored : (given.at(first) ?? {});
    if (!json) throw new Error(`Item ${first} of a step's input is not stored.`);
    const part = at ? at.reduce((holder, key) => holder[key] as JsonObject, json) : json;
    const item: Item = { json: set ? { ...part, ...set } : part, source: places.at(first) };
    if (typeof from !== 'number') item.joined = from.slice(1).flatMap((index) => places.at(index) ?? []);
    if (files) item.files = files;
    return item;
  }
  return new Map(
    [...output].map(([port, items]) => [
      port,
      { length: items.length, at: (index) => unpack(items.at(index)) },
    ]),
  );
}

export function inFull(ports: LazyPorts): PortItems {
  const listOf = (items: LazyItems) =>
    Array.from({ length: items.length }, (_, index) => items.at(index) as Item);
  return Object.fromEntries([...ports].map(([port, items]) => [port, listOf(items)]));
}

function stretchOf(items: LazyItems, start: number, length: number): LazyItems {
  return { length, at: (index) => (index < length ? items.at(start + index) : undefined) };
}

export function placesIn({ step, output, start, count }: BatchRef): LazyList<ItemSource> {
  return { length: count, at: (index) => ({ step, output, index: start + index }) };
}
