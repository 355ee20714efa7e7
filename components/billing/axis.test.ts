import fc from 'fast-check';
import { expect, test } from 'vitest';
import { axisTicks } from './axis';

test('an axis reaches its data in a few whole steps, with none to spare', () => {
  expect(axisTicks(0)).toEqual([0, 1, 2, 3, 4]);
  expect(axisTicks(1_730)).toEqual([0, 500, 1_000, 1_500, 2_000]);
  fc.assert(
    fc.property(fc.integer({ min: 4, max: 2e9 }), (most) => {
      const ticks = axisTicks(most);
      return (
        ticks.length <= 6 && ticks.every(Number.isInteger) && ticks.at(-1) >= most && ticks.at(-2) < most
      );
    }),
    { seed: 1 },
  );
});
