import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from './values';

test('a wide integer keeps every digit, and nothing else in the JSON changes', () => {
  const text = fc.string({ unit: fc.constantFrom('"', '\\', '12345678901234567890', ' ') });
  const wide = fc.bigInt({ min: 2n ** 53n, max: 10n ** 30n });
  fc.assert(
    fc.property(text, fc.double({ min: -1e15, max: 1e15, noNaN: true }), wide, (string, number, id) => {
      const rest = JSON.stringify([string, number, Number.MAX_SAFE_INTEGER]);
      expect(parseJson(`[${rest},${id},-${id}]`)).toEqual([JSON.parse(rest), `${id}`, `-${id}`]);
    }),
    { seed: 20_261_225 },
  );
});
