import { type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { z } from 'zod';
import { type Page, paging, shortText, toPage } from './inputs';

export interface PageInfo {
  /** Null on an empty page. */
  endCursor: string | null;
  hasNextPage: boolean;
}

export interface CursorPage<Row> extends Page<Row> {
  pageInfo: PageInfo;
}

/** The values that a list is sorted by, for one row. */
type Position = readonly (Date | string | number)[];

/** A row's place in a list sorted by a time and then an id. */
export const TIME_AND_ID = z.tuple([
  z.iso.datetime().refine((time) => !time.startsWith('0000')),
  z.string().regex(/^[\w-]+$/),
]);

/** Paging for a list in descending order. A cursor names a position, so rows that come and go do not shift it. */
export function keyset<Row>(
  list: string,
  { columns, shape, positionOf }: { columns: PgColumn[]; shape: z.ZodTuple; positionOf(row: Row): Position },
) {
  const cursor = z.tuple([z.literal(list), shape]);
  const after = shortText.transform((text, context) => {
    try {
      return cursor.parse(JSON.parse(Buffer.from(text, 'base64url').toString()))[1];
    } catch {
      context.addIssue(`This is no cursor of ${list}. Pass the pageInfo.endCursor of the page before.`);
      return z.NEVER;
    }
  });
  return {
    input: { ...paging, after: after.nullish() },
    order: columns.map((column) => sql`${column} desc`),
    beyond: (position: unknown[] | null | undefined): SQL | undefined =>
      position ? sql`${columns} < ${position}` : undefined,
    /** `rows` were read with a limit of one more than the page. */
    toPage(rows: Row[], window: { limit: number; offset: number }): CursorPage<Row> {
      const page = toPage(rows, window);
      const last = page.items.at(-1);
      const endCursor = last
        ? Buffer.from(JSON.stringify([list, positionOf(last)])).toString('base64url')
        : null;
      return { ...page, pageInfo: { endCursor, hasNextPage: page.nextOffset !== null } };
    },
  };
}
