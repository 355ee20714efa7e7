/** Why a single sign-on ended on the sign-in page. Its address carries the key, so no link can put words there. */
export const SSO_REFUSALS = {
  failed: 'Single sign-on did not finish. Try again; if it keeps failing, the server’s log has the cause.',
  'no-email': 'The identity provider gave no e-mail address for you. Ask its admin to release one.',
  unverified:
    'This e-mail address has an account here, but the identity provider has not verified that it is yours. Sign in with the password.',
  'has-second-factor':
    'This e-mail address has an account here with a passkey or an authenticator app. Sign in to it first, then use single sign-on from the sign-in page to link the two.',
  'not-invited':
    'You have no account here, and no invitation for this e-mail address. Open your invitation link, or ask an admin for one.',
} as const;

export type SsoRefusal = keyof typeof SSO_REFUSALS;
