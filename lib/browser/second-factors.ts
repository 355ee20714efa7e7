// What a person does with their passkeys and their authenticator app.
import { AppError } from '@/lib/base/errors';
import { post } from './auth-client';
import type { Intent } from './intent';
import { announceSignIn } from './sign-ins';
import {
  type CreationOptions,
  createPasskey,
  obstacleHere,
  type RequestOptions,
  signWithPasskey,
} from './webauthn';

export interface NewAuthenticatorApp {
  totpURI: string;
  backupCodes: string[];
}

export async function signInWithPasskey(origin: string, intent: Intent): Promise<void> {
  const obstacle = obstacleHere(origin);
  if (obstacle) throw new AppError('NEEDS_USER', obstacle);
  const options = await post<RequestOptions>('passkey/generate-authenticate-options', 'SignIn', {}, intent);
  const response = await signWithPasskey(options);
  const { user } = await post<{ user: { id: string } }>(
    'passkey/verify-authentication',
    'SignIn',
    { response },
    intent,
  );
  announceSignIn(user.id);
}

/** For a session that a password or the identity provider began. */
export async function vouchWithPasskey(intent: Intent): Promise<void> {
  await post('passkey/vouch', 'SignIn', {}, intent);
}

/** An app's code is all digits, and a recovery code never is. */
export async function giveCode(code: string, intent: Intent): Promise<void> {
  const route = /^[\d\s]*$/.test(code) ? 'verify-totp' : 'verify-backup-code';
  const { user } = await post<{ user: { id: string } }>(`two-factor/${route}`, 'SignIn', { code }, intent);
  announceSignIn(user.id);
}

export async function addPasskey(name: string, password: string | undefined, intent: Intent): Promise<void> {
  const options = await post<CreationOptions>(
    'passkey/generate-register-options',
    'AddPasskey',
    { password },
    intent,
  );
  const response = await createPasskey(options);
  await post('passkey/verify-registration', 'AddPasskey', { name, password, response }, intent);
}

export async function removePasskey(id: string, intent: Intent): Promise<void> {
  await post('passkey/remove', 'RemovePasskey', { id }, intent);
}

/** It counts once `giveCode` has had its first code. */
export function beginAuthenticatorApp(
  password: string | undefined,
  intent: Intent,
): Promise<NewAuthenticatorApp> {
  return post('two-factor/enable', 'AddAuthenticatorApp', { password }, intent);
}

export async function removeAuthenticatorApp(password: string | undefined, intent: Intent): Promise<void> {
  await post('two-factor/disable', 'RemoveAuthenticatorApp', { password }, intent);
}

export async function renewRecoveryCodes(password: string | undefined, intent: Intent): Promise<string[]> {
  const route = 'two-factor/generate-backup-codes';
  return (await post<{ backupCodes: string[] }>(route, 'RenewRecoveryCodes', { password }, intent))
    .backupCodes;
}
