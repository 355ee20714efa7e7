// A node type in a line or two, so that one result holds all that a small workflow needs.

import type { Json, JsonObject } from '@/lib/base/json';
import type { Data } from '@/lib/base/terms/tools';
import { MAIN_PORT, type NodeDefinition, operationsOf, outputOf } from '@/lib/node-kit/define-node';
import { defaultOf, type Field, type Fields, optionValues } from '@/lib/node-kit/fields';
import { meets, withDefaults } from '@/lib/node-kit/params';

/** `usual` leaves out the minor parameters and options. Both leave out the rare ones. */
export type Detail = 'usual' | 'more';

export function inBrief(definition: NodeDefinition, detail: Detail, named?: string): Data {
  const { type, inputs, outputs, ports, fields } = definition;
  const operation = named ?? standIn(definition);
  return {
    type,
    operation,
    operations: operation && !named ? operationsOf(definition) : undefined,
    inputs: unlessMain(inputs),
    outputs: unlessMain(outputs),
    portsVary: ports ? true : undefined,
    params: signature(fields, detail, operation ? { operation } : {}),
    gives: describeOutput(definition, operation),
  };
}

/** A service's operations would not fit together, so its first stands for it. */
function standIn(definition: NodeDefinition): string | undefined {
  return definition.category === 'service' ? operationsOf(definition)[0] : undefined;
}

/** With no operation named, one text, or a text by operation. */
export function describeOutput(definition: NodeDefinition, operation?: string): NodeDefinition['gives'] {
  if (operation) return outputOf(definition, operation);
  const first = standIn(definition);
  return first ? { [first]: outputOf(definition, first) } : definition.gives;
}

function unlessMain(ports: readonly string[]): readonly string[] | undefined {
  return ports.length === 1 && ports[0] === MAIN_PORT ? undefined : ports;
}

/** As in `url*, bodyType: none|json(jsonBody*)`: what a choice reveals follows it in brackets. */
function signature(fields: Fields, detail: Detail, fixed: JsonObject = {}): string {
  const defaults = withDefaults(fields, fixed);
  const listed = Object.entries(fields).filter(
    ([name, { rare, minor }]) => !(name in fixed) && !rare && (detail === 'more' || !minor),
  );
  const choices = new Map(listed.filter(([, { kind }]) => kind === 'select' || kind === 'boolean'));
  const described = new Set<string>();

  /** Of the choices that a field depends on, the one that itself depends on most. */
  function parentOf({ showWhen = {} }: Field): string | undefined {
    const depth = (name: string) => Object.keys(fields[name]?.showWhen ?? {}).length;
    return Object.keys(showWhen)
      .filter((name) => choices.has(name))
      .sort((a, b) => depth(b) - depth(a))[0];
  }

  /** A choice that is listed and not yet made may go either way. Any other has its default. */
  function applies({ showWhen = {} }: Field, chosen: JsonObject): boolean {
    const settled = Object.entries(showWhen).filter(([name]) => name in chosen || !choices.has(name));
    return meets({ ...defaults, ...chosen }, Object.fromEntries(settled));
  }

  function under(parent: string | undefined, chosen: JsonObject): [string, Field][] {
    return listed.filter(([, field]) => parentOf(field) === parent && applies(field, chosen));
  }

  function describeAll(some: [string, Field][], chosen: JsonObject): string {
    return some.map(([name, field]) => describe(name, field, chosen)).join(', ');
  }

  function describe(name: string, field: Field, chosen: JsonObject): string {
    const head = field.required && defaultOf(field) === undefined ? `${name}*` : name;
    if (described.has(name)) return head;
    described.add(name);
    if (!choices.has(name)) return head + takes(field, detail);

    const values = valuesOf(field, detail);
    const withMost = under(name, chosen).filter(([, child]) => {
      const count = values.filter((value) => applies(child, { ...chosen, [name]: value })).length;
      return count > Math.max(2, values.length / 2);
    });
    const options = values.map((value) => {
      const now = { ...chosen, [name]: value };
      const own = under(name, now).filter((child) => !withMost.includes(child));
      return own.length > 0 ? `${value}(${describeAll(own, now)})` : String(value);
    });
    const isPlainSwitch = field.kind === 'boolean' && options.join() === values.join();
    const isCut = values.length < optionValues(field).length;
    const choice = `${head}: ${isPlainSwitch ? options[0] : options.join('|')}${isCut ? '|…' : ''}`;
    return withMost.length > 0 ? `${choice}, ${describeAll(withMost, chosen)}` : choice;
  }

  return describeAll(under(undefined, {}), {});
}

/** The default comes first. */
function valuesOf(field: Field, detail: Detail): Json[] {
  const usual = defaultOf(field) ?? null;
  if (field.kind !== 'select') return [usual, !usual];
  const leftOut = detail === 'usual' ? field.minorOptions : undefined;
  return [...new Set([usual, ...optionValues(field).filter((value) => !leftOut?.includes(value))])];
}

function takes(field: Field, detail: Detail): string {
  if (field.secret || field.kind === 'connection') return ' (the person sets it)';
  switch (field.kind) {
    case 'list':
      return `: [{${signature(field.fields, detail)}}]`;
    case 'number':
      return `: ${field.default}`;
    case 'text':
      if (field.holds) return field.holds === 'names' ? " (fields, as 'a, b')" : ' (field name)';
      if (field.default) return `: '${field.default}'`;
      return field.help && ((detail === 'more' && !field.minor) || field.format === 'sql')
        ? ` (${field.help})`
        : '';
    case 'code':
      return field.help ? ` (${field.help})` : '';
    default:
      return '';
  }
}
