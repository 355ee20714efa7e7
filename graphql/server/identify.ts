import { AppError } from '@/lib/base/errors';
import { claimedChannel, PROJECT_HEADER, WORKSPACE_HEADER } from '@/lib/base/terms/headers';
import { closedToKeys } from '@/lib/base/terms/scopes';
import { quote } from '@/lib/base/text';
import type { Database } from '@/lib/platform/db/client';
import type { Auth } from '@/lib/server/auth/server';
import { isMeantForAnother, personChanged } from '@/lib/server/auth/session';
import { whoIsSignedIn } from '@/lib/server/auth/signed-in';
import { apiKeyIn, authenticateKey } from '@/lib/services/api-keys/authenticate';
import type { Actor } from '@/lib/services/service';
import { requireMembership, requireSecondFactor } from '@/lib/services/workspaces/membership';
import type { Context } from './schema/builder';

export interface Identity extends Pick<Context, 'person' | 'actor' | 'scopes' | 'keyWorkspaceId'> {
  /** Tells one key or person from all others. Null when signed out. */
  id: string | null;
  renewedCookies: string[];
}

export function signedOut(): AppError {
  return new AppError('UNAUTHENTICATED', 'Nobody is signed in, or the sign-in has expired. Sign in again.');
}

/** A request with an API key gets the key's rights, whatever cookie it has too. A bad key throws. */
export function identify(db: Database, auth: Auth, headers: Headers): Promise<Identity> {
  const token = apiKeyIn(headers);
  return token ? identifyKey(db, token, headers) : identifyPerson(db, auth, headers);
}

async function identifyKey(db: Database, token: string, headers: Headers): Promise<Identity> {
  const { id, workspaceId, scopes, actor } = await authenticateKey(db, token, 'API_KEY');
  const wanted = headers.get(WORKSPACE_HEADER) ?? workspaceId;
  if (wanted !== workspaceId)
    throw new AppError('NOT_FOUND', `This API key is not for the workspace ${quote(wanted)}.`);
  return {
    id: `key ${id}`,
    keyWorkspaceId: workspaceId,
    scopes,
    actor,
    person: () => Promise.reject(closedToKeys()),
    renewedCookies: [],
  };
}

async function identifyPerson(db: Database, auth: Auth, headers: Headers): Promise<Identity> {
  const signedIn = await whoIsSignedIn(db, auth, headers);
  if (!signedIn || isMeantForAnother(headers, signedIn.user.id)) {
    const refuse = () => Promise.reject(signedIn ? personChanged() : signedOut());
    return { id: null, person: refuse, actor: refuse, renewedCookies: [] };
  }
  const { user, sessionId, hasSecondFactor, renewedCookies } = signedIn;
  async function findActor(): Promise<Actor> {
    const membership = await requireMembership(db, user.id, headers.get(WORKSPACE_HEADER));
    requireSecondFactor(membership, hasSecondFactor);
    const shownProjectId = headers.get(PROJECT_HEADER);
    return { ...membership, user, hasSecondFactor, shownProjectId, ...claimedChannel(headers) };
  }
  let actor: Promise<Actor> | undefined;
  return {
    id: `person ${user.id}`,
    person: async () => ({ user, sessionId, ...claimedChannel(headers) }),
    actor() {
      actor ??= findActor();
      return actor;
    },
    renewedCookies,
  };
}
