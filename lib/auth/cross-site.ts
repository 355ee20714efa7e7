/**
 * A 403 for a write that another site's page made a browser send, else undefined.
 * Browsers always name the origin of a write; a request with none comes from a program that holds the cookie.
 */
export function refuseCrossSite(request: Request, publicUrl: string | undefined): Response | undefined {
  const origin = request.headers.get('origin');
  if (request.method === 'GET' || origin === null || origin === publicUrl) return undefined;
  if (URL.canParse(origin) && new URL(origin).host === request.headers.get('host')) return undefined;
  const message =
    'This request came from another site. Behind a proxy, set FLOWGRID_URL to the public address.';
  // One body in both shapes: the auth routes' and GraphQL's.
  return Response.json(
    { code: 'FORBIDDEN', message, errors: [{ message, extensions: { code: 'FORBIDDEN' } }] },
    { status: 403 },
  );
}
