import type { Files } from '@/lib/engine/data';
import { StepFailure } from '@/lib/engine/step-failure';
import type { JsonObject } from '@/lib/json';
import { quote } from '@/lib/text';
import { MAIN_PORT } from '../define-node';
import type { Executor, ParamsOf } from '../executor';
import { pathIn, readField, selectFields, withField } from '../field-path';
import { putField, unknownFields } from '../runtime/field-names';
import type { aggregateNode } from './definition';

export const executeAggregate: Executor<typeof aggregateNode> = async (context) => {
  const { items, emit, log, filesOf } = context;
  const params = (await context.resolveParams())(0);
  const { operation, lists, into, include, fields, keepFiles } = params;
  for (const note of unknownFields(
    items,
    lists.map(({ field }) => field),
  ))
    log(note);
  const json =
    operation === 'items'
      ? putField(
          {},
          into,
          items.map((item) => selectFields(item, include, fields)),
        )
      : listsOf(items, params);
  const files = keepFiles ? gather(items.map((_, index) => filesOf(index))) : {};
  emit(MAIN_PORT, json, items.length === 1 ? 0 : undefined, files);
};

function listsOf(items: readonly JsonObject[], params: ParamsOf<typeof aggregateNode>): JsonObject {
  const taken = new Set<string>();
  return params.lists.reduce<JsonObject>((json, { field, into }, row) => {
    const param = { path: `lists.${row}.into`, label: `List ${row + 1}` };
    const name = into.trim() || (pathIn(items[0] ?? {}, field).at(-1) ?? field);
    if (taken.has(name)) {
      throw new StepFailure(`An earlier list is also put in ${quote(name)}. Give this one another name.`, {
        param,
      });
    }
    taken.add(name);
    const found = items.map((item) => readField(item, field) ?? null);
    const values = (params.flatten ? found.flat() : found).filter(
      (value) => params.keepMissing || value !== null,
    );
    return into.trim() ? putField(json, name, values, param) : withField(json, [name], values);
  }, {});
}

/** A key that an earlier item has used gets the item's number: data, data_2, data_3. */
function gather(filesByItem: Files[]): Files {
  const gathered = new Map<string, Files[string]>();
  for (const [index, files] of filesByItem.entries()) {
    for (const [given, file] of Object.entries(files)) {
      let key = given;
      while (gathered.has(key)) key += `_${index + 1}`;
      gathered.set(key, file);
    }
  }
  return Object.fromEntries(gathered);
}
