// What fg_canvas_node_types gives for several types at once. Each answer is made to need no second call.

import type { Data } from '@/lib/base/terms/tools';
import { quote, shorten } from '@/lib/base/text';
import type { Catalogue, NodeEntry } from '@/lib/node-kit/catalogue';
import type { NodeDefinition } from '@/lib/node-kit/define-node';
import { type Hit, searchNodes } from '@/lib/node-kit/search/search-nodes';
import { type Answer, fromOffset, RESULT_BUDGET } from '../result';
import { type Detail, inBrief } from './node-brief';

/** What is left for rows, after a result's own fields and `autosaves`. */
const ROOM = RESULT_BUDGET - 50;
/** Leaves room for a note and the first row. */
const MOST_FOR_IDS = ROOM - 260;
const RUNNERS_UP_IN_BRIEF = 1;

export interface Wanted {
  definition: NodeDefinition;
  operation?: string;
}

/** The first result names all types. Its rows are there for a program that pages through them. */
export function listAll({ entries }: Catalogue, offset = 0): Answer {
  const rows = entries.map(listing);
  if (offset > 0) return fromOffset({ types: rows }, offset);
  const isService = ({ category }: NodeEntry) => Number(category === 'service');
  const all = entries.toSorted((a, b) => isService(a) - isService(b)).map(({ type }) => type);
  const named = [...all];
  while (named.join(' ').length > MOST_FOR_IDS) named.pop();
  const unnamed = all.length - named.length;
  const reach = unnamed > 0 ? `A query finds ${unnamed} more services` : 'ids has every type';
  const data = {
    ids: named.join(' '),
    note: `${reach}, so do not page. Pass those that you need as types, for their parameters.`,
  };
  const types = rows.slice(0, 1);
  return { data, lists: { types }, offset, hasMore: rows.length > types.length };
}

export function listInBrief(wanted: Wanted[], offset?: number): Answer {
  const rowsAt = (detail: Detail) =>
    wanted.map(({ definition, operation }) => inBrief(definition, detail, operation));
  return fromOffset({ types: improve(rowsAt('usual'), rowsAt('more')) }, offset);
}

export async function listMatches(catalogue: Catalogue, query: string, offset?: number): Promise<Answer> {
  const { best, others } = searchNodes(catalogue.entries, query);
  if (best.length === 0) {
    const note = `Nothing matches ${quote(shorten(query, 100))} in the names, descriptions and operations of ${catalogue.entries.length} types. http_request calls any API, and code does the rest. With no arguments, this names every type.`;
    return { data: { note }, lists: { types: [] } };
  }

  // The index is at hand, so a tab that is offline can still say what matches.
  const isLoaded = await catalogue
    .load([...best, ...others.slice(0, RUNNERS_UP_IN_BRIEF)].map(({ entry }) => entry))
    .then(
      () => true,
      () => false,
    );
  const plain = ({ entry, operation }: Hit): Data => ({ ...listing(entry), operation: operation?.value });
  const briefly = (detail: Detail) => (hit: Hit) => {
    const definition = isLoaded ? catalogue.definitionOf(hit.entry.type) : undefined;
    const brief = definition && inBrief(definition, detail, hit.operation?.value);
    return { ...plain(hit), ...brief, ...listing(hit.entry) };
  };

  const rows: Data[] = improve(best.map(briefly('usual')), best.map(briefly('more')));
  for (const [place, hit] of others.entries()) {
    const brief = isLoaded && place < RUNNERS_UP_IN_BRIEF ? briefly('usual')(hit) : undefined;
    if (brief && fits([...rows, brief])) rows.push(brief);
    else if (!rows.some(({ type }) => type === hit.entry.type)) rows.push(plain(hit));
  }
  const note = isLoaded
    ? undefined
    : 'The parameters could not be loaded. Check the connection and try again.';
  return { data: { note }, ...fromOffset({ types: rows }, offset) };
}

function listing({ type, title, operations }: NodeEntry): Data {
  return { type, title, operations: operations.map(({ value }) => value) };
}

/** Takes the fuller form of each row in turn, as long as one result holds them all. */
function improve(rows: Data[], fuller: Data[]): Data[] {
  return fuller.reduce<Data[]>(
    (kept, row, at) => (fits(kept.with(at, row)) ? kept.with(at, row) : kept),
    rows,
  );
}

function fits(rows: Data[]): boolean {
  return JSON.stringify(rows).length <= ROOM;
}
