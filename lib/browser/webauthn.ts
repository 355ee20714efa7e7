// The browser's own passkey prompts. Few visits need them, so load this only on demand.
import {
  browserSupportsWebAuthn,
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
  startAuthentication,
  startRegistration,
  WebAuthnAbortService,
} from '@simplewebauthn/browser';
import { AppError } from '@/lib/base/errors';
import { CHALLENGE_LIFETIME_MS, type PasskeyRequest, passkeyObstacle } from '@/lib/base/terms/passkeys';

export type CreationOptions = PublicKeyCredentialCreationOptionsJSON;
export type RequestOptions = PublicKeyCredentialRequestOptionsJSON;

/** Why this page cannot use the passkeys of a server at `origin`, if it cannot. */
export function obstacleHere(origin: string): string | undefined {
  const inBrowser = browserSupportsWebAuthn() ? undefined : 'This browser has no support for passkeys.';
  return passkeyObstacle(origin, location.origin) ?? inBrowser;
}

export function createPasskey(optionsJSON: CreationOptions): Promise<object> {
  return startRegistration({ optionsJSON }).catch(explain);
}

export function signWithPasskey(optionsJSON: RequestOptions): Promise<object> {
  return startAuthentication({ optionsJSON }).catch(explain);
}

export async function answerChallenge({ challenge, origin, credentials }: PasskeyRequest): Promise<string> {
  const assertion = await signWithPasskey({
    challenge,
    rpId: new URL(origin).hostname,
    allowCredentials: credentials.map((each) => ({
      ...each,
      type: 'public-key',
    })) as RequestOptions['allowCredentials'],
    userVerification: 'required',
    timeout: CHALLENGE_LIFETIME_MS,
  });
  return JSON.stringify(assertion);
}

export function closePrompt(): void {
  WebAuthnAbortService.cancelCeremony();
}

/** So that no site can probe for passkeys, a browser does not tell a cancelled prompt from a missing key. */
function explain({ name }: Error): never {
  throw new AppError(
    'NEEDS_USER',
    name === 'InvalidStateError'
      ? 'This device holds a passkey for your account already. Add one on another.'
      : 'The browser gave no passkey: its prompt was closed, or the device could not check that it is you.',
  );
}
