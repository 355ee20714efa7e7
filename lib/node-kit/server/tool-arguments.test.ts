import { expect, test } from 'vitest';
import { checkArguments, schemaFault } from './tool-arguments';

const object = (properties, more) => ({ type: 'object', properties, ...more });

test('arguments are checked, get their defaults, and keep wide integers', () => {
  const schema = object(
    {
      to: { type: 'string', format: 'email' },
      size: { enum: ['S', 'M'], default: 'M' },
      id: { type: 'integer' },
    },
    { required: ['to'], additionalProperties: false },
  );
  const given = { to: 'a@example.test', id: 2n ** 60n + 1n };
  expect(checkArguments(schema, given)).toEqual({ ...given, size: 'M' });
  expect(() => checkArguments(schema, {})).toThrow("must have required property 'to'");
  expect(() => checkArguments(schema, { to: 'nobody' })).toThrow('to must match format "email"');
  expect(() => checkArguments(schema, { ...given, size: 'XL' })).toThrow('size must be one of: S, M.');
  expect(() => checkArguments(schema, { ...given, cc: 1 })).toThrow("cannot have 'cc'");
});

test('a pattern that would backtrack for ever is answered, and each pattern is its own', () => {
  const schema = object({ a: { pattern: '^(a+)+$' }, b: { pattern: '^b$' } });
  expect(() => checkArguments(schema, { a: `${'a'.repeat(200)}!` })).toThrow('a must match pattern');
  expect(checkArguments(schema, { a: 'aa', b: 'b' })).toEqual({ a: 'aa', b: 'b' });
});

test('a schema with a mistake, a lookahead or an outside reference is refused', () => {
  for (const property of [{ type: 'text' }, { pattern: '(?=a)' }, { $ref: 'other.json' }, { minLenght: 1 }])
    expect(schemaFault(object({ property }))).toContain('not valid');
  expect(schemaFault(object({}, { $schema: 'http://json-schema.org/draft-07/schema#' }))).toBeUndefined();
});

test('defaults are filled in at every depth, beside a wide integer too', () => {
  const schema = {
    type: 'object',
    properties: { order: { type: 'object', properties: { count: { default: 1 } } } },
  };
  expect(checkArguments(schema, { order: { id: 9007199254740993n } })).toEqual({
    order: { id: 9007199254740993n, count: 1 },
  });
});
