import { expect, test } from 'vitest';
import { runNode } from '@/lib/engine/testing/run-in-memory';

async function sorted(values, more = {}, order = 'ascending') {
  const { items } = await runNode(
    'sort',
    { by: [{ field: 'a.b', order }], ...more },
    values.map((b) => ({ a: { b } })),
  );
  return items.map(({ a }) => a.b);
}

test.each([
  ['words, whatever their case and accents', ['ada', 'Bo', 'Émile', 'zed']],
  ['numbers in text', ['-2', '9', 10, '10.5']],
  ['wide integers', [7615917337495251231n, 7615917337495251232n]],
  ['dates in any zone', ['2025-01-01T01:00+02:00', '2025-01-01T00:00Z']],
  ['numbers before words', [9, '10', 'n/a']],
])('it orders %s', async (_, values) => {
  expect(await sorted(values.toReversed())).toEqual(values);
});

test('blank values come last in either order, and text can be compared by code', async () => {
  expect(await sorted([null, 1, '', 2], {}, 'descending')).toEqual([2, 1, null, '']);
  expect(await sorted(['9', '10'], { compare: 'characters' })).toEqual(['10', '9']);
});

test('later keys break ties, and equal items keep their order', async () => {
  const rows = [
    { n: 1, s: 'b', id: 1 },
    { n: 2, s: 'z', id: 2 },
    { n: 1, s: 'a', id: 3 },
    { n: 1, s: 'B', id: 4 },
  ];
  const { items } = await runNode(
    'sort',
    { by: [{ field: 'n', order: 'descending' }, { field: 's' }] },
    rows,
  );
  expect(items.map(({ id }) => id)).toEqual([2, 3, 1, 4]);
});

test('it reverses and shuffles', async () => {
  const numbers = Array.from({ length: 50 }, (_, n) => n);
  expect(await sorted(numbers, { operation: 'reverse' })).toEqual(numbers.toReversed());
  const shuffled = await sorted(numbers, { operation: 'shuffle' });
  expect(shuffled).not.toEqual(numbers);
  expect(shuffled.toSorted((a, b) => a - b)).toEqual(numbers);
});
