import { eq, sql } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { Database } from '@/lib/platform/db/client';
import { perDatabase } from '@/lib/platform/db/prepared';
import { sessions, users } from '@/lib/platform/db/schema/auth';
import type { Auth } from './server';
import { withCause } from './session';

export interface SignedIn {
  user: { id: string; name: string; email: string };
  sessionId: string;
  hasSecondFactor: boolean;
  renewedCookies: string[];
}

/** So often better-auth sees a session again, and renews it if that is due. */
const VERIFIED_FOR_MS = 60_000;

const openSession = perDatabase((db) =>
  db
    .select({
      user: { id: users.id, name: users.name, email: users.email },
      expiresAt: sessions.expiresAt,
      hasSecondFactor: sessions.hasSecondFactor,
    })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .where(eq(sessions.id, sql.placeholder('id')))
    .prepare('open_session'),
);

const verified = perDatabase(
  () => new LRUCache<string, { id: string; endsAt: number }>({ max: 1_000, ttl: VERIFIED_FOR_MS }),
);

/**
 * better-auth's lookup costs more than most requests do. So only the session that a cookie names is remembered.
 * Whether it is still open is read each time, and a sign-out holds at once.
 */
export async function whoIsSignedIn(db: Database, auth: Auth, headers: Headers): Promise<SignedIn | null> {
  const cookie = headers.get('cookie');
  if (!cookie) return null;
  const known = verified(db).get(cookie);
  if (known && known.endsAt > Date.now()) {
    const [open] = await openSession(db).execute(known);
    if (open?.expiresAt.getTime() === known.endsAt)
      return {
        user: open.user,
        sessionId: known.id,
        hasSecondFactor: open.hasSecondFactor,
        renewedCookies: [],
      };
  }

  const found = await withCause(
    db,
    auth.api.getSession({ headers: new Headers([...headers]), returnHeaders: true }),
  );
  if (!found.response) return null;
  const { user, session } = found.response;
  verified(db).set(cookie, { id: session.id, endsAt: session.expiresAt.getTime() });
  return {
    user,
    sessionId: session.id,
    hasSecondFactor: session.hasSecondFactor === true,
    renewedCookies: found.headers.getSetCookie(),
  };
}
