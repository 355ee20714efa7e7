import { expect, test } from 'vitest';
import { formatDuration } from './format-duration';

test.each([
  [-5, '0 ms'],
  [999.9, '999 ms'],
  [1000, '1 s'],
  [59_999, '59.9 s'],
  [185_000, '3m 5s'],
  [7_800_000, '2h 10m'],
  [100_800_000, '1d 4h'],
])('%d ms reads as %s', (ms, text) => {
  expect(formatDuration(ms)).toBe(text);
});
