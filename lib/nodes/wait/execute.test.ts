import { expect, test } from 'vitest';
import { runNode } from '@/lib/engine/testing/run-in-memory';

const input = [{ delay: '30' }, { delay: 90 }];

test('a batch waits once, for the longest time, and passes on unchanged', async () => {
  const { last, items } = await runNode('wait', { seconds: '{{ $json.delay }}' }, input);
  expect(last.waitsUntil - last.startedAt).toBe(90_000);
  expect(items).toEqual(input);
});

test('a resumed wait keeps its end, and does not evaluate its expression again', async () => {
  const [trigger, wait] = (await runNode('wait', { seconds: 60 }, input)).steps;
  const past = [trigger, { ...wait, status: 'WAITING' }];
  const { last } = await runNode('wait', { seconds: '{{ -1 }}' }, input, { past });
  expect(last).toMatchObject({ status: 'SUCCEEDED', waitsUntil: wait.waitsUntil });
});
