// The embedded database has one session, so a search reads its rows in portions that let other queries in.
import { type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { MEGABYTE } from '@/lib/base/limits';

const PORTION_BYTES = MEGABYTE / 2;
const USUAL_COMPRESSION = sql.raw('4');

/** About how long a value is, found without reading it. */
export function bytesOf(column: PgColumn): SQL<number> {
  return sql`pg_column_size(${column}) * case when pg_column_compression(${column}) is null then 1 else ${USUAL_COMPRESSION} end`;
}

/** In order. A row that is larger than a portion is one by itself. */
export function inPortions<Row extends { bytes: number }>(rows: readonly Row[]): Row[][] {
  const portions: Row[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const row of rows) {
    bytes += row.bytes;
    if (bytes > PORTION_BYTES) {
      portions.push([]);
      bytes = row.bytes;
    }
    portions.at(-1)?.push(row);
  }
  return portions;
}

/** As `inArray`, but with one parameter however many values there are. */
export function isAnyOf(column: PgColumn, values: readonly (string | number)[]): SQL {
  return sql`${column} = any(${sql.param(values)})`;
}
