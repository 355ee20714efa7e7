import { StepFailure } from '@/lib/engine/step-failure';
import { isJsonObject, type Json, type JsonObject } from '@/lib/json';
import { MAIN_PORT } from '../define-node';
import type { Executor } from '../executor';
import { omitFields, pathIn, readField, selectFields, splitNames, withField } from '../field-path';
import { putField, unknownFields } from '../runtime/field-names';
import type { splitOutNode } from './definition';

const INTO = { path: 'into', label: 'Put each element in' };

export const executeSplitOut: Executor<typeof splitOutNode> = async (context) => {
  const paramsFor = await context.resolveParams();
  const named = new Set<string>();
  await context.forEachItem((json, index) => {
    const { field, include, fields, into } = paramsFor(index);
    const [names, targets] = [splitNames(field), splitNames(into)];
    if (targets.length > 0 && targets.length !== names.length) {
      throw new StepFailure('Give one name for each field that is split, or leave it empty.', {
        param: INTO,
      });
    }
    // Names that differ from item to item come from an expression, and are no typing mistake.
    if (index === 0) for (const name of names) named.add(name);
    const lists = names.map((name) => elementsOf(readField(json, name)));
    const others = include === 'none' ? {} : omitFields(selectFields(json, include, fields), names);
    const standsAlone = include === 'none' && names.length === 1 && targets.length === 0;

    const rowAt = (place: number) =>
      names.reduce<JsonObject>((row, name, column) => {
        const [element = null, target] = [lists[column]?.[place], targets[column]];
        if (standsAlone && isJsonObject(element)) return element;
        return target ? putField(row, target, element, INTO) : withField(row, pathIn(json, name), element);
      }, others);
    const length = lists.reduce((longest, list) => Math.max(longest, list.length), 0);
    for (let place = 0; place < length; place++) context.emit(MAIN_PORT, rowAt(place), index);
  });
  for (const note of unknownFields(context.items, [...named])) context.log(note);
};

/** A lone value is a list of one, as XML and many APIs give it. An object gives its values. */
function elementsOf(value: Json | undefined): Json[] {
  if (value === undefined || value === null) return [];
  return typeof value === 'object' ? Object.values(value) : [value];
}
