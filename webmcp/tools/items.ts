// How a run's step and a preview both give their items.

import type { ToolItems } from '@/graphql/operations/tools';
import type { ResultOf } from '@/graphql/tada';
import { AppError } from '@/lib/base/errors';
import { stringifyJson } from '@/lib/base/json';
import type { Data } from '@/lib/base/terms/tools';
import { plural, quote } from '@/lib/base/text';
import { type Conceal, concealIn } from '@/lib/node-kit/secrets/conceal';
import { type Answer, textFrom } from '../result';
import { offset, ROWS_FETCHED, text, wholeNumber } from './arguments';

export const itemArguments = {
  output: text(
    'Only the items of this output, such as true or false. Default: all, one output after another.',
  ).optional(),
  item: wholeNumber(
    0,
    'The index of one item that came shortened. Gives its JSON as text; offset then counts characters.',
  ).optional(),
  offset,
};

export interface ItemChoice {
  output?: string;
  item?: number;
  offset?: number;
}

export function itemPaging({ output, item, offset = 0 }: ItemChoice): {
  port?: string;
  limit: number;
  offset: number;
} {
  return item === undefined
    ? { port: output, limit: ROWS_FETCHED, offset }
    : { port: output, limit: 1, offset: item };
}

/** An item's files are described in a field of its row, so that they are paged with it. Their bytes are never given. */
function withFiles({ json, files }: ResultOf<typeof ToolItems>['items'][number]): unknown {
  return files.length > 0 ? { ...Object(json), $files: files } : json;
}

/** Says nothing of a node with one output. */
export function countsByPort(ports: readonly { port: string; count: number }[]): Data | undefined {
  return ports.length > 1 ? Object.fromEntries(ports.map(({ port, count }) => [port, count])) : undefined;
}

export async function itemsAnswer(
  data: Data,
  page: ResultOf<typeof ToolItems>,
  { output, item, offset = 0 }: ItemChoice,
  conceal: Conceal,
): Promise<Answer> {
  const ports = page.ports.map(({ port }) => port);
  if (output !== undefined && ports.length > 0 && !ports.includes(output)) {
    throw new AppError('NOT_FOUND', `No output ${quote(output)}. Outputs: ${ports.join(', ')}.`);
  }
  if (item !== undefined) {
    const [only] = page.items;
    if (!only)
      throw new AppError('NOT_FOUND', `No item ${item}: there are ${plural(page.total, 'item')}, from 0.`);
    return { data: textFrom(stringifyJson(await concealIn(only.json, conceal)), offset) };
  }
  return {
    data: { ...data, total: page.total, outputs: countsByPort(page.ports) },
    lists: { items: page.items.map(withFiles) },
    offset,
    hasMore: page.nextOffset !== null,
  };
}
