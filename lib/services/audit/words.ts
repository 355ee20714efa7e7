// The search index. Words are split here, so that it does not depend on the database's locale.
import { type SQL, sql } from 'drizzle-orm';
import { auditEvents } from '@/lib/db/schema/audit';

const WORD = /[\p{L}\p{M}\p{N}]{1,100}/gu;

function wordsOf(text: string): string[] {
  return [...new Set(text.normalize().toLowerCase().match(WORD))];
}

/** As the text of a `tsvector`. */
export function indexWords(texts: unknown[]): string {
  return wordsOf(texts.join(' ')).join(' ');
}

/** Each word of the search begins some word of the event. */
export function hasWords(search: string): SQL {
  const prefixes = wordsOf(search).map((word) => `'${word}':*`);
  return prefixes.length > 0 ? sql`${auditEvents.words} @@ ${prefixes.join(' & ')}::tsquery` : sql`false`;
}
