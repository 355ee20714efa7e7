import { expect, test } from 'vitest';
import { responseHeaders } from './response-headers';

const headersFor = (path, config, dev = false) => responseHeaders(path, config, { nonce: 'abc', dev });

test.each(['/', '/embed/app'])('%s allows no tools when WebMCP is turned off', (path) => {
  expect(headersFor(path, { webmcp: false }).get('Permissions-Policy')).toBe('tools=()');
});

test('sends no origin trial without a token', () => {
  expect(headersFor('/', { webmcp: true }).has('Origin-Trial')).toBe(false);
});

test('lets scripts run by nonce alone, and eval only in development', () => {
  const policy = (dev) => headersFor('/', {}, dev).get('Content-Security-Policy').split('; ');
  expect(policy(false)).toContain("script-src 'nonce-abc' 'strict-dynamic'");
  expect(policy(true)).toContain("script-src 'nonce-abc' 'strict-dynamic' 'unsafe-eval'");
});

test('asks for HTTPS only where the public address has it', () => {
  const hsts = (publicUrl) => headersFor('/', { publicUrl }).get('Strict-Transport-Security');
  expect(hsts('https://flowgrid.example.test')).toBe('max-age=31536000');
  expect(hsts('http://flowgrid.example.test')).toBeUndefined();
  expect(hsts(undefined)).toBeUndefined();
});
