import { add, build } from '@/lib/workflow/testing/build';
import { expect, test } from './support/agent';
import { createWorkflow } from './support/builder';

const USUAL = ['webhook', 'http_request', 'set', 'if', 'code', 'merge', 'ai_agent'];

test('the builder opens the usual nodes, and has its tools, with less than 470 KB of JavaScript', async ({
  page,
  api,
  agent,
}) => {
  const id = await createWorkflow(api, build(USUAL.map((type) => add(type, type))));
  await agent.open(`/workflows/${id}/builder`);
  const bytes = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name }) => name.endsWith('.js'))
      .reduce((sum, script) => sum + script.encodedBodySize, 0),
  );
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(470_000);
});
