import { expect, test } from 'vitest';
import { giving, graph, namesOf, runsOf } from '@/lib/engine/testing/graphs';
import { runInMemory } from '@/lib/engine/testing/run-in-memory';

const people = [{ id: 1, name: 'Ada' }, { id: 2, name: 'Bo' }, { name: 'No id' }];
const orders = [{ by: { id: 1 }, name: 'Tea' }, { by: { id: 1 }, name: 'Jam' }, { by: { id: '2' } }, {}];

async function merge(params, first = people, second = orders) {
  const nodes = { A: giving(first), B: giving(second), Join: ['merge', params] };
  const run = await runInMemory(graph(nodes, 'Start > B > Join:input2', 'Start > A > Join:input1'));
  expect(run.failure).toBeNull();
  const [items, ...more] = runsOf(run, 'Join');
  expect(more).toEqual([]);
  return items;
}

test('append gives input 1 and then input 2, whichever came first, and runs with one of them empty', async () => {
  expect(await merge({})).toEqual([...people, ...orders]);
  expect(await merge({}, [])).toEqual(orders);
});

const matches = [
  { id: 1, ...orders[0] },
  { id: 1, ...orders[1] },
];

test.each([
  ['matches', matches],
  ['all_of_1', [...matches, ...people.slice(1)]],
  ['all_of_2', [...matches, ...orders.slice(2)]],
  ['everything', [...matches, ...people.slice(1), ...orders.slice(2)]],
  ['unmatched', [...people.slice(1), ...orders.slice(2)]],
  ['unmatched_1', people.slice(1)],
  ['unmatched_2', orders.slice(2)],
])('by field, keeping %s', async (keep, expected) => {
  expect(await merge({ operation: 'by_field', keys: [{ field1: 'id', field2: 'by.id' }], keep })).toEqual(
    expected,
  );
});

test('by position, and every pair', async () => {
  const [first, second] = [[{ a: 1, n: 1 }, { a: 2 }], [{ n: 2 }]];
  expect(await merge({ operation: 'by_position' }, first, second)).toEqual([{ a: 1, n: 2 }]);
  expect(
    await merge({ operation: 'by_position', keepUnpaired: true, prefer: 'first' }, first, second),
  ).toEqual(first);
  expect(await merge({ operation: 'all_pairs' }, first, second)).toEqual([
    { a: 1, n: 2 },
    { a: 2, n: 2 },
  ]);
});

test('choose passes one input on, and only when both have items', async () => {
  expect(await merge({ operation: 'choose', chosen: '2' })).toEqual(orders);
  expect(await merge({ operation: 'choose', chosen: '2' }, [])).toEqual([]);
});

test('behind two chained Merges, the branch that an If did not take never runs, and the run ends', async () => {
  const nodes = {
    If: ['if', { conditions: [{ left: '{{ $json.n }}', operator: 'equals', right: 1 }] }],
    Yes: ['set'],
    No: ['set'],
    Other: ['set'],
    First: ['merge'],
    Second: ['merge', { inputCount: '3' }],
  };
  const branches = ['If:true > Yes > First:input1', 'If:false > No > First:input2', 'No > Second:input2'];
  const document = graph(
    nodes,
    'Start > If',
    ...branches,
    'First > Second:input1',
    'Start > Other > Second:input3',
  );
  const run = await runInMemory(document, [{ n: 1 }]);
  expect(run.failure).toBeNull();
  expect(namesOf(run)).toEqual(['Start', 'If', 'Yes', 'First', 'Other', 'Second']);
  expect(run.items).toEqual([{ n: 1 }, { n: 1 }]);
});
