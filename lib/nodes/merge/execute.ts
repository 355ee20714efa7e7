import { type JsonObject, stringifyJson } from '@/lib/json';
import { MAIN_PORT } from '../define-node';
import type { Executor, ParamsOf } from '../executor';
import { readField } from '../field-path';
import { inputsOf, type mergeNode } from './definition';

type Params = ParamsOf<typeof mergeNode>;

/** The indexes of the items that make one item together. */
type Group = number[];

export const executeMerge: Executor<typeof mergeNode> = async (context) => {
  const { items, indexesAt, filesOf, emit } = context;
  const params = (await context.resolveParams())(0);
  for (const group of groupsOf(inputsOf(params).map(indexesAt), items, params)) {
    const winnerLast = params.prefer === 'first' ? group.toReversed() : group;
    const json = Object.fromEntries(winnerLast.flatMap((index) => Object.entries(items[index] ?? {})));
    const files = Object.fromEntries(winnerLast.flatMap((index) => Object.entries(filesOf(index))));
    emit(MAIN_PORT, json, group[0], files);
  }
};

/** One at a time, so that a join that explodes meets the step's limits before it fills the memory. */
function* groupsOf(inputs: number[][], items: readonly JsonObject[], params: Params): Iterable<Group> {
  const [first = [], second = []] = inputs;
  switch (params.operation) {
    case 'append':
      return yield* alone(inputs.flat());
    case 'choose':
      if (inputs.every((input) => input.length > 0)) yield* alone(inputs[Number(params.chosen) - 1] ?? []);
      return;
    case 'all_pairs':
      for (const left of first) for (const right of second) yield [left, right];
      return;
    case 'by_position': {
      const length = (params.keepUnpaired ? Math.max : Math.min)(...inputs.map((input) => input.length));
      for (let position = 0; position < length; position++)
        yield inputs.flatMap((input) => input[position] ?? []);
      return;
    }
    case 'by_field':
      return yield* join(first, second, items, params);
  }
}

function* join(
  first: number[],
  second: number[],
  items: readonly JsonObject[],
  { keys, keep }: Params,
): Iterable<Group> {
  const names1 = keys.map(({ field1 }) => field1);
  const names2 = keys.map(({ field1, field2 }) => field2 || field1);
  const byKey = new Map<string | null, number[]>();
  for (const right of second) {
    const key = keyOf(items[right], names2);
    const same = byKey.get(key) ?? [];
    same.push(right);
    if (key !== null) byKey.set(key, same);
  }

  const unmatched1: number[] = [];
  const matchedKeys = new Set<string | null>();
  for (const left of first) {
    const key = keyOf(items[left], names1);
    const partners = byKey.get(key);
    if (partners) matchedKeys.add(key);
    else unmatched1.push(left);
    if (!keep.startsWith('unmatched')) for (const right of partners ?? []) yield [left, right];
  }
  const keepsBoth = keep === 'everything' || keep === 'unmatched';
  if (keepsBoth || keep.endsWith('1')) yield* alone(unmatched1);
  if (keepsBoth || keep.endsWith('2')) {
    yield* alone(second.filter((right) => !matchedKeys.has(keyOf(items[right], names2))));
  }
}

/** Null when a field is missing or null, since such an item matches nothing. */
function keyOf(json: JsonObject | undefined, names: string[]): string | null {
  const values = names.map((name) => json && readField(json, name));
  return values.some((value) => value == null) ? null : stringifyJson(values);
}

function alone(indexes: number[]): Group[] {
  return indexes.map((index) => [index]);
}
