import { expect, test } from 'vitest';
import { catalogue } from '@/lib/catalogue/catalogue';
import { fitAnswer } from '../fit';
import { nodeTypes } from './node-types';

test("every node's parameters reach an agent whole, and only a row too long for a result is spread", async () => {
  const spread = new Set();
  for (const { type } of catalogue.entries) {
    for (let offset = 0; offset !== undefined; ) {
      const { data } = fitAnswer(await nodeTypes.runOn({ type, offset }, {}, {}));
      expect(JSON.stringify(data), type).not.toMatch(/…"/);
      if (data.params.some(({ name }) => name.includes('.'))) spread.add(type);
      offset = data.nextOffset;
    }
  }
  expect([...spread]).toEqual(['ai_agent', 'app_trigger']);
});

const briefly = async (types, rest = {}) => fitAnswer(await nodeTypes.runOn({ types, ...rest }, {}, {}));

test('one result gives several types in brief, with the parameters that apply by default', async () => {
  const result = await briefly(['http_request', 'if', 'set', 'code']);
  expect(result).not.toHaveProperty('truncated');
  const [request, condition, , code] = result.data.types;
  expect(request.params).toMatch(/^method: GET\|POST.*, url\*, .*headers: \[\{name\*, value\}\]/);
  expect(request.params).not.toContain('jsonBody');
  expect(condition).toMatchObject({
    outputs: ['true', 'false'],
    params: expect.stringMatching(/^conditions\*: \[\{left\*, operator: equals\|.*, right\}\]/),
  });
  expect(code.params).toContain('$input.all()');

  await expect(briefly(['set', 'sett'])).rejects.toThrow(/'sett'/);
  await expect(briefly(['set'], { type: 'if' })).rejects.toMatchObject({ code: 'INVALID_INPUT' });
});

test('no type is cut short in brief', async () => {
  for (const { type } of catalogue.entries)
    expect(await briefly([type]), type).not.toHaveProperty('truncated');
});
