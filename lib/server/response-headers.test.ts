import { expect, test } from 'vitest';
import { responseHeaders } from './response-headers';

test.each(['/', '/embed/app'])('%s allows no tools when WebMCP is turned off', (path) => {
  expect(responseHeaders(path, { webmcp: false }).get('Permissions-Policy')).toBe('tools=()');
});

test('sends no origin trial without a token', () => {
  expect(responseHeaders('/', { webmcp: true }).has('Origin-Trial')).toBe(false);
});
