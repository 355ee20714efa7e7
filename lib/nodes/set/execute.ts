import { StepFailure } from '@/lib/engine/step-failure';
import { describeValue, toBoolean, toExactNumber } from '@/lib/expressions/values';
import {
  isJsonObject,
  type Json,
  type JsonObject,
  MAX_JSON_DEPTH,
  parseJson,
  stringifyJson,
} from '@/lib/json';
import { quote } from '@/lib/text';
import { MAIN_PORT } from '../define-node';
import type { Executor, ParamsOf } from '../executor';
import type { setNode } from './definition';

type Params = ParamsOf<typeof setNode>;
type Row = Params['fields'][number];

const TYPE_NAMES: Partial<Record<Row['type'], string>> = {
  number: 'a number',
  boolean: 'true or false',
  json: 'JSON',
};

export const executeSet: Executor<typeof setNode> = async ({ items, resolveParams, emit }) => {
  const paramsFor = await resolveParams();
  for (const [index, input] of items.entries()) {
    const params = paramsFor(index);
    const base = params.keepInput ? input : {};
    const apply = params.operation === 'json' ? applyJson : applyFields;
    emit(MAIN_PORT, apply(base, params, index), index);
  }
};

function applyJson(base: JsonObject, { json }: Params, itemIndex: number): JsonObject {
  if (isJsonObject(json)) return { ...base, ...json };
  throw new StepFailure(`Expected an object such as { "name": "Ada" }, but got ${describeValue(json)}.`, {
    param: { path: 'json', label: 'JSON' },
    itemIndex,
  });
}

function applyFields(base: JsonObject, { fields }: Params, itemIndex: number): JsonObject {
  return fields.reduce((json, row, rowIndex) => {
    const fail = (part: keyof Row, reason: string) =>
      new StepFailure(reason, {
        param: { path: `fields.${rowIndex}.${part}`, label: `Field ${quote(row.name)}` },
        itemIndex,
      });
    const path = row.name.trim().split('.');
    if (path.includes('') || path.length > MAX_JSON_DEPTH) {
      throw fail(
        'name',
        `A name is up to ${MAX_JSON_DEPTH} parts joined by single dots, as in customer.name.`,
      );
    }
    const value = convert(row);
    if (value !== undefined) return withField(json, path, value);
    const expected = TYPE_NAMES[row.type];
    throw fail(
      'value',
      `Cannot read ${describeValue(row.value)} as ${expected}. Change the value or the type.`,
    );
  }, base);
}

/** Undefined when the value cannot have the row's type. A missing value is null in every type. */
function convert({ value = null, type }: Row): Json | undefined {
  if (value === null || type === 'auto') return value;
  if (type === 'string') return typeof value === 'string' ? value : stringifyJson(value);
  if (value === '') return null;
  if (type === 'boolean') return value === 0 || value === 1 ? value === 1 : toBoolean(value);
  if (type === 'number') return toExactNumber(value);
  try {
    return typeof value === 'string' ? parseJson(value) : value;
  } catch {
    return undefined;
  }
}

/** Copies along the path. A computed key makes an own property, so even `__proto__` is only a name. */
function withField(object: JsonObject, [key = '', ...rest]: string[], value: Json): JsonObject {
  return { ...object, [key]: placed(Object.hasOwn(object, key) ? object[key] : undefined, rest, value) };
}

function placed(holder: Json | undefined, path: string[], value: Json): Json {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  if (Array.isArray(holder) && /^\d+$/.test(key) && Number(key) <= holder.length) {
    return holder.toSpliced(Number(key), 1, placed(holder[Number(key)], rest, value));
  }
  return withField(isJsonObject(holder) ? holder : {}, path, value);
}
