import type { Json } from '@/lib/json';
import { catalogue } from './catalogue';
import type { NodeDefinition } from './define-node';
import type { Field, Fields } from './fields';

const INTRODUCTION = `# Nodes

<!-- Made from lib/nodes/*/definition.ts. Update it with: npx vitest run lib/nodes/reference.test.ts -u -->

Parameters of the kinds text, number, value and JSON also take [expressions](expressions.md).
[Runs](runs.md) says how each node treats its items, and gives the limits.`;

/** The text of docs/nodes.md. */
export function nodeReference(): string {
  return `${[INTRODUCTION, ...catalogue.flatMap(section)].join('\n\n')}\n`;
}

function section({ title, description, type, version, inputs, outputs, fields }: NodeDefinition): string[] {
  const ports = `Inputs: ${codeList(inputs) || 'none'}. Outputs: ${codeList(outputs) || 'none'}.`;
  const table = ['| Parameter | Label | Kind | Default | Notes |', '|---|---|---|---|---|', ...rows(fields)];
  return [
    `## ${title}`,
    description,
    `Type ${code(type)}, version ${version}. ${ports}`,
    Object.keys(fields).length > 0 ? table.join('\n') : 'It has no parameters.',
  ];
}

function rows(fields: Fields, prefix = ''): string[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const fallback = field.kind === 'list' || field.default === undefined ? '' : code(field.default);
    const cells = [code(prefix + name), field.label, kindOf(field), fallback, notesOn(field)];
    const row = `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
    return field.kind === 'list' ? [row, ...rows(field.fields, `${prefix}${name}[].`)] : [row];
  });
}

function kindOf(field: Field): string {
  if (field.kind === 'select') return `one of ${codeList(field.options.map(({ value }) => value))}`;
  if (field.kind === 'number') return `number, ${field.min} to ${field.max}`;
  return field.kind === 'json' ? 'JSON' : field.kind;
}

function notesOn({ required, showWhen = {}, help }: Field): string {
  const conditions = Object.entries(showWhen).map(
    ([name, values]) => `${code(name)} is ${values.length > 1 ? 'one of ' : ''}${codeList(values)}`,
  );
  const applies = conditions.length > 0 && `Applies when ${conditions.join(' and ')}.`;
  return [required && 'Required.', applies, help].filter(Boolean).join(' ');
}

function code(value: Json): string {
  return `\`${typeof value === 'string' ? value : JSON.stringify(value)}\``;
}

function codeList(values: readonly Json[]): string {
  return values.map(code).join(', ');
}
