import { expect, test } from 'vitest';
import { inputFact } from './facts';

test('an input is shown whole, or the person is told first that it is not', () => {
  expect(inputFact({ note: 'x'.repeat(10_000), amount: 999 }).lines).toEqual([
    expect.stringMatching(/"amount":999}$/),
  ]);
  expect(inputFact({ note: 'x'.repeat(30_000) }).lines[0]).toBe(
    'Only the first 20,000 characters of 30,011 are shown. The run gets all.',
  );
});
