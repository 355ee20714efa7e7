import { eq } from 'drizzle-orm';
import type { Queryable } from '@/lib/platform/db/client';
import { passkeys } from '@/lib/platform/db/schema/auth';

export type Passkey = typeof passkeys.$inferSelect;

/** Oldest first. */
export function listPasskeys(db: Queryable, userId: string): Promise<Passkey[]> {
  return db
    .select()
    .from(passkeys)
    .where(eq(passkeys.userId, userId))
    .orderBy(passkeys.createdAt, passkeys.id);
}

export async function hasPasskey(db: Queryable, userId: string): Promise<boolean> {
  return (await db.$count(passkeys, eq(passkeys.userId, userId))) > 0;
}
