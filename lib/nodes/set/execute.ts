import { StepFailure } from '@/lib/engine/step-failure';
import { describeValue, toBoolean, toExactNumber } from '@/lib/expressions/values';
import { isJsonObject, type Json, type JsonObject, parseJson, stringifyJson } from '@/lib/json';
import { quote } from '@/lib/text';
import { MAIN_PORT } from '../define-node';
import type { Executor, ParamsOf } from '../executor';
import { omitFields, splitNames } from '../field-path';
import { putField } from '../runtime/field-names';
import type { setNode } from './definition';

type Params = ParamsOf<typeof setNode>;
type Row = Params['fields'][number];

const TYPE_NAMES: Partial<Record<Row['type'], string>> = {
  number: 'a number',
  boolean: 'true or false',
  json: 'JSON',
};

export const executeSet: Executor<typeof setNode> = async ({ resolveParams, forEachItem, emit }) => {
  const paramsFor = await resolveParams();
  await forEachItem((input, index) => {
    const params = paramsFor(index);
    const base = params.keepInput ? omitFields(input, splitNames(params.remove)) : {};
    emit(
      MAIN_PORT,
      params.operation === 'json' ? applyJson(base, params) : params.fields.reduce(applyRow, base),
      index,
    );
  });
};

function applyJson(base: JsonObject, { json }: Params): JsonObject {
  if (isJsonObject(json)) return { ...base, ...json };
  throw new StepFailure(`Expected an object such as { "name": "Ada" }, but got ${describeValue(json)}.`, {
    param: { path: 'json', label: 'JSON' },
  });
}

function applyRow(json: JsonObject, row: Row, rowIndex: number): JsonObject {
  const param = (part: keyof Row) => ({
    path: `fields.${rowIndex}.${part}`,
    label: `Field ${quote(row.name)}`,
  });
  const value = convert(row);
  if (value !== undefined) return putField(json, row.name, value, param('name'));
  const reason = `Cannot read ${describeValue(row.value)} as ${TYPE_NAMES[row.type]}. Change the value or the type.`;
  throw new StepFailure(reason, { param: param('value') });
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
