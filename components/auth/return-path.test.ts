import { expect, test } from 'vitest';
import { returnPath } from './return-path';

test('keeps a path of this origin, with its query', () => {
  expect(returnPath('/runs?status=FAILED#top')).toBe('/runs?status=FAILED#top');
});

test.each([
  null,
  '',
  'runs',
  '//',
  'https://example.com/',
  '//example.com',
  '/\\example.com',
  '/\t/example.com',
  '/.//example.com',
  'javascript:void 0',
])('leads home instead of to %j', (wanted) => {
  expect(returnPath(wanted)).toBe('/');
});
