import { expect, test } from 'vitest';
import { runNode } from '@/lib/engine/testing/run-in-memory';

test.each([
  [{ count: 2 }, [1, 2]],
  [{ count: 2, keep: 'last' }, [3, 4]],
  [{ count: 2, skip: 1 }, [2, 3]],
  [{ count: 9, skip: 1, keep: 'last' }, [1, 2, 3]],
  [{ count: 0 }, []],
])('%j keeps %j', async (params, kept) => {
  const { items } = await runNode(
    'limit',
    params,
    [1, 2, 3, 4].map((n) => ({ n })),
  );
  expect(items.map(({ n }) => n)).toEqual(kept);
});
