import { expect, test } from 'vitest';
import { runInMemory } from '@/lib/engine/testing/run-in-memory';
import { chain } from '@/lib/workflow/testing/build';

const parsed = '{{ JSON.parse($json.text) }}';
const positive = [{ left: parsed, operator: 'matches', right: '^\\d' }];

test.each([
  ['set', { fields: [{ name: 'n', value: '{{ $json.text }}', type: 'number' }] }],
  ['set', { fields: [{ name: 'n', value: parsed }] }],
  ['if', { conditions: positive }],
  ['filter', { conditions: positive }],
  ['switch', { rules: [{ conditions: positive }] }],
  ['code', { operation: 'each', code: 'return { n: JSON.parse($json.text) };' }],
  ['split_out', { field: '{{ JSON.parse($json.text) && "text" }}' }],
  ['date_time', { date: '{{ $json.text }}' }],
  ['crypto', { text: parsed }],
  ['csv', { text: '{{ $json.text }}', header: false }],
  ['xml', { text: '<a>{{ $json.text }}</a>' }],
])('%s sends a bad first item to the error output, and goes on with the next', async (type, params) => {
  const document = chain([type, 'Node', params]);
  document.nodes[1].settings = { onError: 'output' };
  const { last } = await runInMemory(document, [{ text: '"<' }, { text: '2024' }]);
  const { error, ...others } = last.output;
  expect(error?.map(({ json }) => json)).toEqual([{ text: '"<', error: expect.stringMatching(/item 1: /) }]);
  expect(
    Object.values(others)
      .flat()
      .map(({ source }) => source.index),
  ).toEqual([1]);
});
