import { isTemplate } from '@/lib/expressions/template';
import { isJsonObject, type JsonObject, sameJson } from '@/lib/json';
import { quote } from '@/lib/text';

export const FALLBACK_PORT = 'fallback';
export const MAX_OUTPUTS = 100;

const RESERVED = [FALLBACK_PORT, 'error', 'main', ...Object.getOwnPropertyNames(Object.prototype)];

function listOf({ operation }: JsonObject): 'rules' | 'outputs' {
  return operation === 'expression' ? 'outputs' : 'rules';
}

function rowsOf(params: JsonObject): JsonObject[] {
  const rows = params[listOf(params)];
  return Array.isArray(rows) ? rows.filter(isJsonObject) : [];
}

/** The name with only the characters that a port may have. */
function portFor({ output = '' }: JsonObject): string {
  const letters = [
    ...String(output)
      .replace(/[^\p{L}\p{M}\p{N}_. -]+/gu, '-')
      .trim(),
  ];
  return letters.slice(0, 32).join('').trim();
}

/** One port for each row, all different, whatever a draft holds. */
export function routesOf(params: JsonObject): string[] {
  const taken = new Set(RESERVED);
  return rowsOf(params).map((row, index) => {
    let port = portFor(row);
    if (port === '' || taken.has(port)) port = String(index + 1);
    while (taken.has(port)) port += '_';
    taken.add(port);
    return port;
  });
}

export function outputFaults(params: JsonObject): { param: string; message: string }[] {
  const [list, rows, ports] = [listOf(params), rowsOf(params), routesOf(params)];
  if (rows.length > MAX_OUTPUTS) {
    return [
      {
        param: list,
        message: `A Switch has at most ${MAX_OUTPUTS} outputs. Chain a second one to its fallback.`,
      },
    ];
  }
  return rows.flatMap((row, index) => {
    const [param, wanted] = [`${list}.${index}.output`, portFor(row)];
    if (isTemplate(row.output ?? '')) return { param, message: "An output's name cannot be an expression." };
    if (wanted === '' || wanted === ports[index]) return [];
    const fault = RESERVED.includes(wanted) ? 'is kept for other outputs' : 'names an earlier output';
    return { param, message: `${quote(wanted)} ${fault}. Choose another name.` };
  });
}

/** Where each output went in an edit. A row is known by its content, else by its name, else by its place. */
export function movedOutputs(before: JsonObject, after: JsonObject): Map<string, string | null> {
  const moves = new Map<string, string | null>(after.fallback ? [] : [[FALLBACK_PORT, null]]);
  if (listOf(before) !== listOf(after)) return moves;
  const [oldRows, newRows] = [rowsOf(before), rowsOf(after)];
  const [oldPorts, newPorts] = [routesOf(before), routesOf(after)];
  const isSameLength = oldRows.length === newRows.length;
  const clues: ((row: JsonObject, from: number, to: number) => boolean)[] = [
    (row, from, to) => isSameLength && from === to && sameJson(row, newRows[to]),
    (row, _, to) => sameJson(row, newRows[to]),
    (row, _, to) => Boolean(row.output) && row.output === newRows[to]?.output,
    (_, from, to) => from === to && newRows.length >= oldRows.length,
  ];
  const places = new Map<number, number>();
  const free = new Set(newRows.keys());
  for (const isSame of clues) {
    for (const [from, row] of oldRows.entries()) {
      const to = places.has(from) ? undefined : [...free].find((place) => isSame(row, from, place));
      if (to !== undefined && free.delete(to)) places.set(from, to);
    }
  }
  for (const [from, port] of oldPorts.entries()) moves.set(port, newPorts[places.get(from) ?? -1] ?? null);
  return moves;
}
