import { expect, test } from 'vitest';
import { catalogue } from '@/lib/catalogue/catalogue';
import { runInMemory } from '@/lib/engine/testing/run-in-memory';
import { findProblems } from '@/lib/workflow/problems';
import { testItems } from '@/lib/workflow/test-items';
import { add, build } from '@/lib/workflow/testing/build';

const schema = {
  type: 'object',
  properties: {
    to: { type: 'string', format: 'email' },
    size: { enum: ['S', 'M'], default: 'M' },
    lines: {
      type: 'array',
      items: { type: 'object', properties: { count: { type: 'integer', minimum: 2 } } },
    },
  },
  required: ['to'],
};
const usual = { name: 'order', description: 'Orders.', schema };
const withTools = (...all) =>
  build(all.map((params, index) => add('mcp_trigger', `Tool ${index}`, { ...usual, ...params })));
const faults = (...all) =>
  findProblems(catalogue, withTools(...all)).flatMap(({ param, message }) =>
    param ? `${param}: ${message}` : [],
  );

test.each([
  [{ name: '' }, /^name: .*required/],
  [{ name: 'look up' }, /^name: .*starts with a letter/],
  [{ name: 'FG_run_get' }, /^name: .*Flowgrid's own/],
  [{ description: '{{ $vars.text }}' }, /^description: .*expression/],
  [{ description: 'a'.repeat(1001) }, /^description: .*1000/],
  [{ schema: '{ "type": "array" }' }, /^schema: .*"type": "object"/],
  [{ schema: { type: 'object', properties: { id: 'string' } } }, /^schema: Describe 'id'/],
  [{ sample: '[1]' }, /^sample: .*JSON object/],
])('the builder finds fault %#', (params, fault) => {
  expect(faults(params)).toEqual([expect.stringMatching(fault)]);
});

test('a workflow may have several tools, with names of their own', () => {
  expect(faults({}, { name: 'cancel' })).toEqual([]);
  expect(faults({}, {})).toEqual(["name: Another MCP trigger is named 'order'."]);
});

test('a test takes the typed sample, or one that is made up from the schema', () => {
  const sampleOf = (params) => {
    const document = withTools(params);
    return testItems(catalogue, document, document.nodes[1], null);
  };
  expect(sampleOf({})).toEqual([{ to: 'someone@example.com', size: 'M', lines: [{ count: 2 }] }]);
  expect(sampleOf({ sample: '{ "to": "a@example.test" }' })).toEqual([{ to: 'a@example.test' }]);
});

test("a test's input is checked and gets its defaults, as a client's does", async () => {
  const document = withTools({});
  const run = (input) => runInMemory(document, [input], { triggerNodeId: document.nodes[1].id });
  const to = 'a@example.test';
  expect((await run({ to })).items).toEqual([{ to, size: 'M' }]);
  expect((await run({})).error.message).toContain("required property 'to'");
});
