import { type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';

/** The name behind a user id, for a select. Null once the account is gone. */
export function authorName(userId: PgColumn): SQL<string | null> {
  return sql`(select author.name from users author where author.id = ${userId})`;
}
