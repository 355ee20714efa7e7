import { eq, ne, notInArray } from 'drizzle-orm';
import { type Database, transaction } from '@/lib/db/client';
import { secrets } from '@/lib/db/schema/vault';
import type { Keyring } from './keyring';

const SECRETS_PER_BATCH = 200;

export function countUnreadable(db: Database, keyring: Keyring): Promise<number> {
  return db.$count(secrets, notInArray(secrets.keyId, keyring.keyIds));
}

/** Moves every secret to the current key. Each row names its key, so it can stop anywhere and run again. */
export async function reencrypt(db: Database, keyring: Keyring): Promise<number> {
  let total = 0;
  for (;;) {
    const moved = await transaction(db, async (tx) => {
      const rows = await tx
        .select()
        .from(secrets)
        .where(ne(secrets.keyId, keyring.currentKeyId))
        .limit(SECRETS_PER_BATCH)
        .for('update');
      for (const row of rows) {
        await tx
          .update(secrets)
          .set(keyring.seal(row, keyring.open(row)))
          .where(eq(secrets.id, row.id));
      }
      return rows.length;
    });
    if (moved === 0) return total;
    total += moved;
  }
}
