import { and, eq, gt, sql } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { Database } from '@/lib/platform/db/client';
import { perDatabase } from '@/lib/platform/db/prepared';
import { sessions, users } from '@/lib/platform/db/schema/auth';
import type { Auth } from './server';
import { withCause } from './session';

export interface SignedIn {
  user: { id: string; name: string; email: string };
  sessionId: string;
  renewedCookies: string[];
}

/** So often better-auth sees a session again, and renews it if that is due. */
const VERIFIED_FOR_MS = 60_000;

const openSession = perDatabase((db) =>
  db
    .select({ id: users.id, name: users.name, email: users.email })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .where(and(eq(sessions.id, sql.placeholder('sessionId')), gt(sessions.expiresAt, sql.placeholder('now'))))
    .prepare('open_session'),
);

const verified = perDatabase(() => new LRUCache<string, string>({ max: 1_000, ttl: VERIFIED_FOR_MS }));

/**
 * better-auth's lookup costs more than most requests do. So only the session that a cookie names is remembered.
 * Whether it is still open is read each time, and a sign-out holds at once.
 */
export async function whoIsSignedIn(db: Database, auth: Auth, headers: Headers): Promise<SignedIn | null> {
  const cookie = headers.get('cookie');
  if (!cookie) return null;
  const sessionId = verified(db).get(cookie);
  const [user] = sessionId ? await openSession(db).execute({ sessionId, now: new Date().toISOString() }) : [];
  if (user && sessionId) return { user, sessionId, renewedCookies: [] };

  const found = await withCause(
    db,
    auth.api.getSession({ headers: new Headers([...headers]), returnHeaders: true }),
  );
  if (!found.response) return null;
  const { session } = found.response;
  verified(db).set(cookie, session.id);
  return { user: found.response.user, sessionId: session.id, renewedCookies: found.headers.getSetCookie() };
}
