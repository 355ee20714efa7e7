// What the server and the browser agree on about passkeys.

export type Fact = [label: string, text: string];

/** What a refusal carries when the write would go ahead with the person's passkey. */
export interface PasskeyRequest {
  /** Completes "Use your passkey to …". */
  action: string;
  facts: Fact[];
  /** Why it is asked for, as a sentence. */
  reason: string;
  /** Stands for this one write. In base64url, as the credentials' ids are. */
  challenge: string;
  origin: string;
  credentials: { id: string; transports: string[] }[];
}

/** So long a challenge can be answered. */
export const CHALLENGE_LIFETIME_MS = 2 * 60_000;

/** Why passkeys, which belong to the server's address, cannot be used on a page at `pageOrigin`. */
export function passkeyObstacle(serverOrigin: string, pageOrigin: string): string | undefined {
  const { protocol, hostname } = new URL(serverOrigin);
  const isAddress = /^[\d.]+$|^\[/.test(hostname);
  const isSecure = protocol === 'https:' || /(^|\.)localhost$/.test(hostname);
  const rule = 'Browsers allow passkeys only on localhost, or over https under a host name';
  if (isAddress || !isSecure)
    return `${rule}, and this server is at ${serverOrigin}. Whoever runs it can set FLOWGRID_URL to such an address.`;
  if (pageOrigin !== serverOrigin)
    return `Passkeys work only at this server's own address, ${serverOrigin}. ${rule}. To use such a name, set FLOWGRID_URL to it.`;
  return undefined;
}
