import type { Config } from './config';

/**
 * The headers of every response. They are set here and not in Next's config, which is fixed at build time.
 * Pages under /embed/ may be framed by any site, so they offer no tools; all others may not be framed.
 */
export function responseHeaders(
  path: string,
  { webmcp, originTrialToken }: Pick<Config, 'webmcp' | 'originTrialToken'>,
): Map<string, string> {
  const embedded = path.startsWith('/embed/');
  const headers = new Map([
    ['Permissions-Policy', webmcp && !embedded ? 'tools=(self)' : 'tools=()'],
    ['Content-Security-Policy', embedded ? 'frame-ancestors *' : "frame-ancestors 'none'"],
    ['X-Content-Type-Options', 'nosniff'],
    ['Referrer-Policy', 'same-origin'],
  ]);
  if (!embedded) headers.set('X-Frame-Options', 'DENY');
  if (originTrialToken) headers.set('Origin-Trial', originTrialToken);
  return headers;
}
