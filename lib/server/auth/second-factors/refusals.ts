const START_AGAIN = 'This sign-in has expired. Go back, and enter your password again.';

/** By the plugins' codes. Their own words name no next step. */
const WORDS = new Map([
  ['INVALID_PASSWORD', 'That is not your current password. Nothing was changed.'],
  ['INVALID_CODE', 'That code is wrong or too old. Enter the one that the app shows now.'],
  ['INVALID_BACKUP_CODE', 'That recovery code is wrong, or was used already.'],
  ['INVALID_TWO_FACTOR_COOKIE', START_AGAIN],
  ['TOO_MANY_ATTEMPTS_REQUEST_NEW_CODE', START_AGAIN],
  ['ACCOUNT_TEMPORARILY_LOCKED', 'Too many wrong codes. Try again in 15 minutes.'],
  ['CHALLENGE_NOT_FOUND', 'That took too long, or another tab began the same. Try again.'],
  ['PASSKEY_NOT_FOUND', 'This passkey belongs to no account here. It may have been removed.'],
  ['AUTHENTICATION_FAILED', 'The passkey was not accepted. It must check your PIN, face or finger.'],
  ['FAILED_TO_VERIFY_REGISTRATION', 'The passkey was not added. It must check your PIN, face or finger.'],
]);

export async function inOurWords(response: Response): Promise<Response> {
  if (response.ok) return response;
  const { code } = await response
    .clone()
    .json()
    .catch(() => ({}));
  const message = WORDS.get(code);
  return message ? Response.json({ code, message }, response) : response;
}
