import { expect, test } from 'vitest';
import { tallyByDay } from './week';

test('a day holds the runs that the next day does not', () => {
  const days = tallyByDay([
    [
      { status: 'SUCCEEDED', count: 5 },
      { status: 'FAILED', count: 2 },
      { status: 'CANCELLED', count: 1 },
      { status: 'WAITING', count: 1 },
    ],
    [
      { status: 'SUCCEEDED', count: 3 },
      { status: 'WAITING', count: 1 },
    ],
    [],
  ]);
  expect(days).toEqual([
    { total: 5, succeeded: 2, failed: 2, unfinished: 0 },
    { total: 4, succeeded: 3, failed: 0, unfinished: 1 },
    { total: 0, succeeded: 0, failed: 0, unfinished: 0 },
  ]);
});
