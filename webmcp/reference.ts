import { describeTool, type Tool } from './define-tool';

interface Schema {
  type?: string | string[];
  enum?: string[];
  anyOf?: Schema[];
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
}

/** The tool reference in Markdown. */
export function toolReference(tools: readonly Tool[]): string {
  const section = (title: string, chosen: Tool[]) => [`## ${title}`, ...chosen.map(describe)].join('\n\n');
  return `${[
    '# Tool reference',
    'Generated from the definitions in `webmcp/tools/` by `npx vitest run webmcp --update`. [WebMCP](webmcp.md) gives the rules that all tools share.',
    section(
      'On every page',
      tools.filter(({ needs }) => needs !== 'canvas'),
    ),
    section(
      'In the builder',
      tools.filter(({ needs }) => needs === 'canvas'),
    ),
  ].join('\n\n')}\n`;
}

function describe(tool: Tool): string {
  const { properties = {}, required = [] } = describeTool(tool).inputSchema as Schema;
  const rows = Object.entries(properties).map(([name, schema]) => {
    return `| \`${name}${required.includes(name) ? '' : '?'}\` | ${typeOf(schema)} | ${schema.description} |`;
  });
  const table =
    rows.length > 0 ? [['| Argument | Type | Meaning |', '|---|---|---|', ...rows].join('\n')] : [];
  return [
    `### \`${tool.name}\``,
    tool.description.replace(/\b\w+_\*|\$\S*[^\s,]/g, '`$&`'),
    `Effect: ${tool.effect}. Permission: \`${tool.permission}\`. Gives: ${tool.gives}.`,
    ...table,
  ].join('\n\n');
}

function typeOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(', ');
  return (schema.anyOf?.map(typeOf) ?? [schema.type ?? 'any'].flat()).join(' or ');
}
