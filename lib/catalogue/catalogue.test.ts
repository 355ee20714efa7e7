import { readdirSync, readFileSync } from 'node:fs';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { acceptedTypes } from '@/lib/node-kit/define-connection';
import { operationsOf, upgradeParams } from '@/lib/node-kit/define-node';
import { optionValues } from '@/lib/node-kit/fields';
import { lookupInputs } from '@/lib/node-kit/lookups';
import { withDefaults } from '@/lib/node-kit/params';
import { catalogueFiles, GENERATED } from '@/scripts/catalogue-files';
import { nodeReference } from '@/scripts/node-reference';
import { catalogue } from './catalogue';
import { CONNECTION_TYPES } from './connection-types';
import { serverCatalogue } from './executors.server';
import { definitions } from './generated/definitions';
import { lookups } from './generated/lookups.server';

const read = (path) => readFileSync(path, 'utf8');
const STALE = 'Run `npm run generate`';

test('the generated files match the folders', async () => {
  const paths = readdirSync(GENERATED).map((name) => `${GENERATED}/${name}`);
  expect(new Map(paths.map((path) => [path, read(path)])), STALE).toEqual(await catalogueFiles());
});

test('docs/nodes/reference.md matches the definitions', () => {
  expect(read('docs/nodes/reference.md'), STALE).toBe(nodeReference());
});

test('every node that runs has an executor', () => {
  expect(
    catalogue.entries.map(({ type }) => type).filter((type) => !serverCatalogue.executorOf(type)),
  ).toEqual([]);
});

test('every type says in short what it gives, in one text or in one for each operation', () => {
  for (const definition of definitions) {
    const { type, gives = '' } = definition;
    if (typeof gives !== 'string') expect(Object.keys(gives), type).toEqual(operationsOf(definition));
    for (const text of typeof gives === 'string' ? [gives] : Object.values(gives))
      expect(text, `'gives' of ${type}: a sentence of up to 160 characters`).toMatch(/^.{3,159}\.$/);
  }
});

test("a trigger's sample has only fields that it says it gives", () => {
  for (const { type, gives, fields, sample } of definitions) {
    const item = sample?.(withDefaults(fields, {}), DateTime.now(), {}) ?? {};
    for (const name of Object.keys(item)) expect(gives, type).toContain(name);
  }
});

test("a field's minor options are among its options", () => {
  const within = (fields) => Object.values(fields).flatMap((field) => [field, ...within(field.fields ?? {})]);
  for (const field of definitions.flatMap(({ fields }) => within(fields)))
    expect(optionValues(field)).toEqual(expect.arrayContaining(field.minorOptions ?? []));
});

test('no two folders define one type', () => {
  const types = definitions.map(({ type }) => type);
  expect(types).toEqual([...new Set(types)]);
});

test('types of connection are plain JSON, with ids of their own and templates that name their fields', () => {
  expect(JSON.parse(JSON.stringify(CONNECTION_TYPES))).toEqual(CONNECTION_TYPES);
  const ids = CONNECTION_TYPES.map(({ id }) => id);
  expect(ids).toEqual([...new Set(ids)]);
  const unknown = CONNECTION_TYPES.flatMap(({ id, fields, api, hosts, signing, signingAt }) =>
    [...JSON.stringify([api, hosts, signing, signingAt]).matchAll(/\{(\w+)\}/g)].flatMap(([, name]) =>
      fields[name] ? [] : `${id}: ${name}`,
    ),
  );
  expect(unknown).toEqual([]);
});

test('nodes accept only types and families that exist', () => {
  const accepted = definitions.flatMap(({ fields }) =>
    Object.values(fields).flatMap((field) => field.accepts ?? []),
  );
  expect(accepted.filter((name) => acceptedTypes(CONNECTION_TYPES, [name]).length === 0)).toEqual([]);
});

test('each version after the first has its upgrade', () => {
  for (const { type, version, upgrades = {} } of definitions) {
    const later = Array.from({ length: version - 1 }, (_, index) => String(index + 2));
    expect(Object.keys(upgrades), type).toEqual(later);
  }
});

/** Gives each name that an upgrade mentions or reads a mark, and lists those that end up in another hidden field. */
function movesIntoHidden(definition) {
  const hidden = Object.entries(definition.fields).filter(
    ([, field]) => field.secret || field.mayHoldSecrets || field.kind === 'connection',
  );
  return Object.entries(definition.upgrades ?? {}).flatMap(([version, upgrade]) => {
    const names = new Set(String(upgrade).match(/\w+/g));
    upgrade(new Proxy({}, { get: (_, name) => void names.add(String(name)) }));
    return [...names].flatMap((from) =>
      hidden.flatMap(([to, { kind }]) => {
        const stored = { [from]: kind === 'list' ? [{ name: 'MARK', value: 'MARK' }] : 'MARK' };
        const moved = JSON.stringify(upgradeParams(definition, stored, version - 1)[to] ?? '');
        return from !== to && moved.includes('MARK') ? `${definition.type}: ${from} to ${to}` : [];
      }),
    );
  });
}

test('no upgrade renames a connection or a secret, which are hidden by the name that they are stored under', () => {
  expect(definitions.flatMap(movesIntoHidden)).toEqual([]);
  const upgrades = { 2: ({ token, ...rest }) => ({ ...rest, key: token }) };
  const renames = { type: 'acme', version: 2, upgrades, fields: { key: { kind: 'text', secret: true } } };
  expect(movesIntoHidden(renames)).toEqual(['acme: token to key']);
});

test("a field's lookup is in its folder, and needs a connection and parameters that the node has", async () => {
  const usesIn = (fields) =>
    Object.values(fields).flatMap((field) => [field.lookup ?? [], usesIn(field.fields ?? {})].flat());
  for (const { type, fields } of definitions) {
    for (const use of usesIn(fields)) {
      expect((await lookups[type]()).default, type).toHaveProperty([use.name]);
      expect(Object.keys(fields), type).toEqual(expect.arrayContaining(lookupInputs(fields, use)));
    }
  }
});
