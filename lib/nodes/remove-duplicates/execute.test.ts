import { expect, test } from 'vitest';
import { runNode } from '@/lib/engine/testing/run-in-memory';

const people = [
  { id: 1, user: { mail: 'a@x' } },
  { id: 2, user: { mail: 'b@x' } },
  { id: 3, user: { mail: 'A@x' } },
];
const unique = async (params, input = people) => (await runNode('remove_duplicates', params, input)).items;

test('the order of keys does not count, and the type of a value does', async () => {
  expect(
    await unique({}, [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
      { a: '1', b: 2 },
    ]),
  ).toEqual([
    { a: 1, b: 2 },
    { a: '1', b: 2 },
  ]);
});

test('it compares chosen fields, and keeps the first or the last', async () => {
  const byMail = { compare: 'selected', fields: 'user.mail', ignoreCase: true };
  expect(await unique({ ...byMail, ignoreCase: false })).toEqual(people);
  expect(await unique({ ...byMail, keep: 'last' })).toEqual(people.slice(1));
  expect(await unique({ compare: 'except', fields: 'id', ignoreCase: true, keepInput: false })).toEqual([
    { user: { mail: 'a@x' } },
    { user: { mail: 'b@x' } },
  ]);
});

test('a mistyped field fails, and does not drop every item', async () => {
  const { error } = await runNode('remove_duplicates', { compare: 'selected', fields: 'mail' }, people);
  expect(error.message).toBe(
    "Fields: No item has a field 'mail'. Check its spelling: the first item has id, user.",
  );
});
