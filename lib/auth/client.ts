import type { Intent } from '@/lib/browser/intent';
import { AppError, unreachable } from '@/lib/errors';

export function signIn(credentials: { email: string; password: string }, intent: Intent): Promise<void> {
  return post('sign-in/email', 'SignIn', credentials, intent);
}

export function signUp(
  account: { name: string; email: string; password: string; invitation?: string },
  intent: Intent,
): Promise<void> {
  return post('sign-up/email', 'SignUp', account, intent);
}

export function signOut(intent: Intent): Promise<void> {
  return post('sign-out', 'SignOut', {}, intent);
}

function post(route: string, operation: string, body: object, intent: Intent): Promise<void> {
  const write = async (): Promise<void> => {
    await intent.authorize(operation);
    const response = await fetch(`/api/auth/${route}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    }).catch(() => undefined);
    if (!response || response.status >= 500) throw unreachable();
    if (response.ok) return;
    const { message } = await response.json();
    throw new AppError(response.status === 403 ? 'FORBIDDEN' : 'INVALID_INPUT', message);
  };
  return intent.track(write());
}
