import { isJsonObject, type Json, type JsonObject } from '@/lib/base/json';
import { isTemplate } from './expressions/template';
import { type Condition, defaultOf, type Field, type Fields } from './fields';

export const MAX_LIST_ROWS = 500;

const emptyOf = ({ kind }: Field): Json => (kind === 'list' ? [] : '');

/** Fills in what is unset, in list rows too. Unknown parameters are kept, so that nothing is lost. */
export function withDefaults(fields: Fields, params: JsonObject): JsonObject {
  const known = Object.entries(fields).map(([name, field]): [string, Json] => {
    const value = params[name] === undefined ? (defaultOf(field) ?? emptyOf(field)) : params[name];
    if (field.kind !== 'list' || !Array.isArray(value)) return [name, value];
    return [name, value.map((row) => (isJsonObject(row) ? withDefaults(field.fields, row) : row))];
  });
  return { ...params, ...Object.fromEntries(known) };
}

/** The fields that apply, given values that have their defaults filled in. */
export function shownFields(fields: Fields, values: JsonObject): [name: string, field: Field][] {
  return Object.entries(fields).filter(([, { showWhen = {} }]) => meets(values, showWhen));
}

export function meets(values: JsonObject, condition: Condition): boolean {
  return Object.entries(condition).every(([name, allowed]) => allowed.includes(values[name] ?? null));
}

/** Each value that applies, with its field, down to the cells of lists. */
export function shownValues(fields: Fields, values: JsonObject): { field: Field; value: Json }[] {
  return shownFields(fields, values).flatMap(([name, field]) => {
    const value = values[name] ?? null;
    if (field.kind !== 'list' || !Array.isArray(value)) return { field, value };
    return value.filter(isJsonObject).flatMap((row) => shownValues(field.fields, row));
  });
}

/** Rewrites every string that is run as a template or as code; other values keep their identity. */
export function mapScripts(
  fields: Fields,
  params: JsonObject,
  rewrite: (source: string, language: 'template' | 'code') => string,
): JsonObject {
  const inTemplates = (value: Json): Json => {
    if (isTemplate(value)) return rewrite(value, 'template');
    if (Array.isArray(value)) return value.map(inTemplates);
    return isJsonObject(value) ? mapValues(value, inTemplates) : value;
  };
  return mapValues(params, (value, name) => {
    if (fields[name]?.kind === 'connection') return value;
    const isCode = fields[name]?.kind === 'code' && typeof value === 'string';
    return isCode ? rewrite(value, 'code') : inTemplates(value);
  });
}

/** The templates or the code in each value that applies, by its dotted path. */
export function scriptsOf(
  fields: Fields,
  params: JsonObject,
  within = '',
): { param: string; sources: string[]; language: 'template' | 'code' }[] {
  return shownFields(fields, params).flatMap(([key, field]) => {
    const param = within + key;
    const value = params[key] ?? null;
    if (field.kind === 'list' && Array.isArray(value))
      return value.flatMap((row, index) =>
        isJsonObject(row) ? scriptsOf(field.fields, row, `${param}.${index}.`) : [],
      );
    const sources: string[] = [];
    mapScripts(fields, { [key]: value }, (source) => {
      sources.push(source);
      return source;
    });
    return { param, sources, language: field.kind === 'code' ? 'code' : 'template' };
  });
}

function mapValues(object: JsonObject, map: (value: Json, key: string) => Json): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));
}
