import { catalogue } from '@/lib/catalogue/catalogue';
import { NOTE_TYPE } from '@/lib/node-kit/inert-nodes';
import { type Hit, searchNodes } from '@/lib/node-kit/search/search-nodes';
import type { Place } from './placing';

/** The nodes and operations that fit the place and the query, best first. */
export function choicesFor(query: string, { after, before, into, replacing }: Place): Hit[] {
  const note = replacing ? undefined : catalogue.entryOf(NOTE_TYPE);
  const fitting = [...catalogue.entries, ...(note ? [note] : [])].filter(
    ({ inputs, outputs }) =>
      (!(after || into) || inputs.length > 0) && (!(before || into) || outputs.length > 0),
  );
  if (query.trim() === '') return fitting.map((entry) => ({ entry }));
  const { best, others } = searchNodes(fitting, query);
  return [...best, ...others];
}
