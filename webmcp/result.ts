import type { Data } from '@/lib/base/terms/tools';

/** The most characters of a serialised result. */
export const RESULT_BUDGET = 1_500;

/** What a tool hands back, before it is fitted to the budget. */
export interface Answer {
  data?: Data;
  /** Lists that may lose rows from the end. Several are paged as one sequence. */
  lists?: Record<string, readonly unknown[]>;
  /** Where the first row stands in the whole sequence. Left out, dropped rows get no `nextOffset`. */
  offset?: number;
  /** Whether the source holds rows after these. */
  hasMore?: boolean;
  /** The tool has itself left something out, to fit. */
  isCut?: boolean;
  /** The tool has chosen what its fields keep, so they give way to no more than one row. */
  isFitted?: boolean;
  /** Fields that depend on which rows are kept. They are not masked, so they hold no text that users wrote. */
  fieldsFor?(kept: Record<string, readonly unknown[]>): Data;
}

/** The rows from `offset` on, of lists that are held whole. */
export function fromOffset(lists: Record<string, readonly unknown[]>, offset = 0): Answer {
  let toSkip = offset;
  const remaining = Object.entries(lists).map(([name, rows]) => {
    const rest = rows.slice(toSkip);
    toSkip = Math.max(0, toSkip - rows.length);
    return [name, rest];
  });
  return { lists: Object.fromEntries(remaining), offset };
}

/** A piece of a value too long for one result. Here `offset` counts characters. */
export function textFrom(text: string, offset = 0): Data {
  let piece = text.slice(offset, offset + 1_200);
  while (JSON.stringify(piece).length > 1_200) piece = piece.slice(0, -50);
  const end = offset + piece.length;
  return { text: piece, length: text.length, ...(end < text.length && { nextOffset: end }) };
}

export function withFields(fields: Data, answer: Answer): Answer {
  return { ...answer, data: { ...fields, ...answer.data } };
}
