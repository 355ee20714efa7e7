import type { Config } from './config';

const ONE_YEAR_SECONDS = 365 * 24 * 60 * 60;

export interface ScriptRules {
  /** New for each response. Scripts that carry it may run, and load others. */
  nonce: string;
  dev: boolean;
}

/**
 * The headers of every response. They are set here and not in Next's config, which is fixed at build time.
 * Pages under /embed/ may be framed by any site, so they offer no tools; all others may not be framed.
 */
export function responseHeaders(
  path: string,
  { webmcp, originTrialToken, publicUrl }: Pick<Config, 'webmcp' | 'originTrialToken' | 'publicUrl'>,
  scripts: ScriptRules,
): Map<string, string> {
  const embedded = path.startsWith('/embed/');
  const headers = new Map([
    ['Permissions-Policy', webmcp && !embedded ? 'tools=(self)' : 'tools=()'],
    ['Content-Security-Policy', contentPolicy(scripts, embedded)],
    ['X-Content-Type-Options', 'nosniff'],
    // Addresses hold tokens. `no-referrer` would also blank the Origin that the cross-site check reads.
    ['Referrer-Policy', 'same-origin'],
  ]);
  if (!embedded) headers.set('X-Frame-Options', 'DENY');
  if (originTrialToken) headers.set('Origin-Trial', originTrialToken);
  if (publicUrl?.startsWith('https:'))
    headers.set('Strict-Transport-Security', `max-age=${ONE_YEAR_SECONDS}`);
  return headers;
}

function contentPolicy({ nonce, dev }: ScriptRules, embedded: boolean): string {
  return [
    "default-src 'self'",
    // In development, React rebuilds the server's stack traces with eval.
    `script-src 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ''}`,
    // Style attributes cannot carry a nonce, and sonner adds a style element without one.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "connect-src 'self'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    `frame-ancestors ${embedded ? '*' : "'none'"}`,
  ].join('; ');
}
