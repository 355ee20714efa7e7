import { createHash, randomBytes } from 'node:crypto';

/** For links that are shown once. Only the hash is stored, so a copy of the database opens nothing. */
export function newToken(): { token: string; tokenHash: string } {
  const token = randomBytes(24).toString('base64url');
  return { token, tokenHash: hashToken(token) };
}

export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('base64url');
}
