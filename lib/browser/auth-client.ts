import { AppError, UnconfirmedError, unreachable } from '@/lib/base/errors';
import { IDEMPOTENCY_HEADER } from '@/lib/base/terms/headers';
import type { Scope } from '@/lib/base/terms/scopes';
import { type Attempt, deliver, deliverAct } from '@/lib/browser/delivery';
import type { Intent } from './intent';
import { withPasskey } from './passkey-question';
import { announceSignIn, announceSignOut } from './sign-ins';
import { tabHeaders } from './tab-owner';
import { fetchWithin } from './time-limit';

interface Session {
  user: { id: string };
}

export async function signIn(
  credentials: { email: string; password: string },
  intent: Intent,
): Promise<'signed-in' | 'needs-code'> {
  const { user } = await post<Partial<Session>>('sign-in/email', 'SignIn', credentials, intent);
  if (!user) return 'needs-code';
  announceSignIn(user.id);
  return 'signed-in';
}

export async function signUp(
  account: { name: string; email: string; password: string; invitation?: string; setupCode?: string },
  intent: Intent,
): Promise<void> {
  const { email, password } = account;
  const create = attemptOf<Session>('sign-up/email', account);
  const enter = attemptOf<Session>('sign-in/email', { email, password });
  // An attempt whose answer was lost has taken the address, and its cookie was lost with the answer.
  const attempt: Attempt<Session> = (key, limitMs, mayBeStored) =>
    create(key, limitMs, mayBeStored).catch(async (refusal) => {
      if (!mayBeStored || refusal.retryable) throw refusal;
      return enter(key, limitMs, false).catch((error) => Promise.reject(error.retryable ? error : refusal));
    });
  const { user } = await postOnce('SignUp', email, attempt, intent);
  announceSignIn(user.id);
}

export async function signOut(intent: Intent): Promise<void> {
  await post('sign-out', 'SignOut', {}, intent);
  announceSignOut();
}

/** The id of the person whom this browser's cookie stands for. Undefined for nobody, and with no connection. */
export async function whoIsSignedIn(): Promise<string | undefined> {
  const response = await fetchWithin(10_000)('/api/auth/get-session', { cache: 'no-store' }).catch(
    () => undefined,
  );
  const session: Partial<Session> | undefined = await response?.json().catch(() => undefined);
  return session?.user?.id;
}

/** Leaves for the identity provider, which sends the person back to `next`. */
export async function startSingleSignOn(
  trip: { next: string; invitation?: string; setupCode?: string },
  intent: Intent,
): Promise<void> {
  const { url } = await post<{ url: string }>('sso/start', 'SignIn', trip, intent);
  location.assign(url);
}

export async function requestPasswordReset(email: string, intent: Intent): Promise<void> {
  await postOnce('RequestPasswordReset', email, attemptOf('password/forgot', { email }), intent);
}

export async function resetPassword(
  reset: { token: string; newPassword: string; revokeKeys: boolean },
  intent: Intent,
): Promise<void> {
  await postOnce('ResetPassword', '', attemptOf('password/reset', reset), intent);
}

export async function changePassword(
  passwords: { currentPassword: string; newPassword: string; revokeKeys: boolean },
  intent: Intent,
): Promise<void> {
  await postOnce('ChangePassword', '', attemptOf('password/change', passwords), intent);
}

export interface ClientGrant {
  workspaceId: string;
  scopes: Scope[];
}

/** Leaves for the MCP client that asked. With no grant, the answer is no. */
export async function answerClient(
  answer: { request: string; grant?: ClientGrant },
  intent: Intent,
): Promise<void> {
  const { url } = await post<{ url: string }>('oauth2/consent', 'AnswerClient', answer, intent);
  location.assign(url);
}

/** For what does no harm twice. It is no act, so a sign-in does not end the wait for an unanswered one. */
export async function post<Answer>(
  route: string,
  operation: string,
  body: object,
  intent: Intent,
): Promise<Answer> {
  const attempt = withPasskey(intent, (assertion) => attemptOf<Answer>(route, body, assertion));
  try {
    return await authorized(operation, intent, () => deliver(attempt));
  } catch (error) {
    throw error instanceof UnconfirmedError
      ? new AppError('FAILED', error.reason, { retryable: true })
      : error;
  }
}

/** For a change. The tab stores a digest of `subject`, so that is never a password. */
function postOnce<Answer>(
  operation: string,
  subject: string,
  attempt: Attempt<Answer>,
  intent: Intent,
): Promise<Answer> {
  return authorized(operation, intent, () =>
    deliverAct(`${operation} ${subject}`, attempt, { setsState: false }),
  );
}

function authorized<Answer>(
  operation: string,
  intent: Intent,
  write: () => Promise<Answer>,
): Promise<Answer> {
  return intent.track(intent.authorize(operation).then(write));
}

function attemptOf<Answer>(
  route: string,
  body: object,
  headers: Record<string, string> = {},
): Attempt<Answer> {
  const from = { ...tabHeaders(), ...headers };
  return async (key, limitMs) => {
    const response = await fetchWithin(limitMs)(`/api/auth/${route}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', [IDEMPOTENCY_HEADER]: key, ...from },
      body: JSON.stringify(body),
    }).catch(() => undefined);
    const answer = await response?.json().catch(() => undefined);
    if (response?.ok && answer) return answer;
    if (!answer?.message) throw unreachable();
    if (answer.code === 'FAILED') throw new AppError('FAILED', answer.message, { retryable: true });
    throw new AppError(response?.status === 403 ? 'FORBIDDEN' : 'INVALID_INPUT', answer.message, {
      needs: answer.needs,
    });
  };
}
