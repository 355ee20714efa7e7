const ANY_ORIGIN = 'http://flowgrid.invalid';

/** Where to go after signing in. Anything that would lead off this origin leads home instead. */
export function returnPath(wanted: string | null): string {
  if (!wanted?.startsWith('/') || !URL.canParse(wanted, ANY_ORIGIN)) return '/';
  const { origin, pathname, search, hash } = new URL(wanted, ANY_ORIGIN);
  // Dot segments can collapse into a leading `//`, which a browser reads as another host.
  return origin === ANY_ORIGIN && !pathname.startsWith('//') ? pathname + search + hash : '/';
}

export function withReturnPath(page: '/sign-in' | '/sign-up', wanted: string): string {
  return wanted === '/' ? page : `${page}?${new URLSearchParams({ next: wanted })}`;
}
