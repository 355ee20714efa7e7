import type { Json } from '@/lib/base/json';
import { definitions } from '@/lib/catalogue/generated/definitions';
import { CATEGORIES, type NodeDefinition } from '@/lib/node-kit/define-node';
import { defaultOf, type Field, type Fields, optionValues } from '@/lib/node-kit/fields';

const INTRODUCTION = `# Nodes

<!-- Written from each definition.ts by: npm run generate. -->

Parameters of the kinds text, number, value and JSON also take [expressions](../build/expressions.md).
[Working with data](data.md) and [Runs](../run/runs.md) say how each node treats its items, and give the limits.
[PostgreSQL](postgresql.md) and [Send Email](email.md) have pages of their own.
[Writing a node](../develop/writing-a-node.md) shows how to add one.`;

const running: NodeDefinition[] = definitions.filter(({ inert }) => !inert);

/** The text of docs/nodes/reference.md. */
export function nodeReference(): string {
  return `${[INTRODUCTION, contents(), ...running.flatMap(section)].join('\n\n')}\n`;
}

function contents(): string {
  const link = ({ title }: NodeDefinition) =>
    `[${title}](#${title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-')})`;
  const lines = Object.entries(CATEGORIES).map(([category, title]) => {
    const links = running.filter((definition) => definition.category === category).map(link);
    return `| ${title} | ${links.join(', ')} |`;
  });
  return ['| Category | Nodes |', '|---|---|', ...lines].join('\n');
}

function section(definition: NodeDefinition): string[] {
  const { title, description, type, version, inputs, outputs, fields } = definition;
  const ports = `Inputs: ${codeList(inputs) || 'none'}. Outputs: ${codeList(outputs) || 'none'}.`;
  const table = ['| Parameter | Label | Kind | Default | Notes |', '|---|---|---|---|---|', ...rows(fields)];
  return [
    `## ${title}`,
    description,
    `Type ${code(type)}, version ${version}. ${ports}${definition.ports ? ' Its parameters add or remove ports.' : ''}`,
    output(definition),
    Object.keys(fields).length > 0 ? table.join('\n') : 'It has no parameters.',
  ];
}

function output({ gives }: NodeDefinition): string {
  if (typeof gives === 'string') return `**Gives:** ${gives}`;
  const lines = Object.entries(gives).map(([operation, text]) => `| ${code(operation)} | ${text} |`);
  return ['| Operation | Gives |', '|---|---|', ...lines].join('\n');
}

function rows(fields: Fields, prefix = ''): string[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const usual = defaultOf(field);
    const fallback = usual === undefined ? '' : code(usual);
    const cells = [code(prefix + name), field.label, kindOf(field), fallback, notesOn(field)];
    const row = `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
    return field.kind === 'list' ? [row, ...rows(field.fields, `${prefix}${name}[].`)] : [row];
  });
}

function kindOf(field: Field): string {
  if (field.kind === 'select') return `one of ${codeList(optionValues(field))}`;
  if (field.kind === 'number') return `number, ${field.min} to ${field.max}`;
  return field.kind === 'json' ? 'JSON' : field.kind;
}

function notesOn({ required, secret, showWhen = {}, help }: Field): string {
  const conditions = Object.entries(showWhen).map(
    ([name, values]) => `${code(name)} is ${values.length > 1 ? 'one of ' : ''}${codeList(values)}`,
  );
  const applies = conditions.length > 0 && `Applies when ${conditions.join(' and ')}.`;
  return [required && 'Required.', secret && 'Hidden from agents.', applies, help].filter(Boolean).join(' ');
}

function code(value: Json): string {
  return `\`${typeof value === 'string' ? value : JSON.stringify(value)}\``;
}

function codeList(values: readonly Json[]): string {
  return values.map(code).join(', ');
}
