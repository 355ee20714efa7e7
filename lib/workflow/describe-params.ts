import { isJsonObject, type Json, type JsonObject, sameJson, stringifyJson } from '@/lib/json';
import type { Field, Fields } from '@/lib/nodes/fields';
import { shownFields } from '@/lib/nodes/params';
import { withoutTypedSecrets } from '@/lib/nodes/secret-params';
import { shorten } from '@/lib/text';

const LONGEST_VALUE = 200;
const CONTEXT = 30;

/** One line for each value that differs, down to the cells of a list. */
export function describeParamChanges(fields: Fields, before: JsonObject, after: JsonObject): string[] {
  const [shownBefore, shownAfter] = [withoutTypedSecrets(fields, before), withoutTypedSecrets(fields, after)];
  return shownFields(fields, after)
    .filter(([name]) => !sameJson(before[name], after[name]))
    .flatMap(([name, field]) => {
      const lines = describeField(field, shownBefore[name] ?? null, shownAfter[name] ?? null);
      // What differs is a secret, or applies to nothing.
      return lines.length > 0 ? lines : [`${field.label} changes`];
    });
}

function describeField(field: Field, before: Json, after: Json): string[] {
  if (field.kind !== 'list' || !Array.isArray(before) || !Array.isArray(after)) {
    const [from, to] = fromFirstDifference(spell(field, before), spell(field, after));
    return [`${field.label}: ${from} → ${to}`];
  }
  return Array.from({ length: Math.max(before.length, after.length) }, (_, index) => {
    const [old, row, label] = [before[index], after[index], `${field.rowLabel} ${index + 1}`];
    if (!isJsonObject(row)) return [`${label} is removed`];
    if (isJsonObject(old))
      return describeParamChanges(field.fields, old, row).map((line) => `${label}, ${line}`);
    const cells = shownFields(field.fields, row).map(([name, cell]) => spell(cell, row[name] ?? null));
    return [`${label} is added: ${shorten(cells.join(', '), LONGEST_VALUE)}`];
  }).flat();
}

function spell(field: Field, value: Json): string {
  const option = field.kind === 'select' ? field.options.find((each) => each.value === value) : undefined;
  return option?.label ?? stringifyJson(value);
}

/** In a long text, what changed must not be the part that is cut off. */
function fromFirstDifference(before: string, after: string): [string, string] {
  let same = 0;
  while (same < after.length && before[same] === after[same]) same++;
  const start = Math.max(before.length, after.length) > LONGEST_VALUE ? Math.max(0, same - CONTEXT) : 0;
  const excerpt = (text: string) => (start > 0 ? '…' : '') + shorten(text.slice(start), LONGEST_VALUE);
  return [excerpt(before), excerpt(after)];
}
