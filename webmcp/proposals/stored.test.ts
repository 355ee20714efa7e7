import { print } from 'graphql';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createWorkflow, startTestApp } from '@/graphql/testing/app';
import { chain } from '@/lib/workflow/testing/build';
import { proposeActivate, proposeDeactivate } from './stored';

let app;
let api;
const query = (operation, variables) => api(print(operation), variables);

beforeAll(async () => {
  app = await startTestApp();
  api = await app.signUp();
});
afterAll(() => app.stop());

test('nobody is asked to activate a workflow whose connection is missing', async () => {
  const document = chain(['http_request', 'Call', { url: 'https://shop.example.test', connection: 'Shop' }]);
  const workflowId = await createWorkflow(api, document);
  await expect(proposeActivate(query, { workflowId })).rejects.toMatchObject({
    code: 'CONFLICT',
    message: expect.stringContaining("The connection of 'Call' does not exist in production"),
  });

  await api(
    'mutation { createConnection(name: "Shop", type: bearer, hosts: ["shop.example.test"], fields: [{ name: "token", value: "hush" }]) { id } }',
  );
  expect(await proposeActivate(query, { workflowId })).toMatchObject({ version: 1 });
});

test('the person is told when the version is active already', async () => {
  const workflowId = await createWorkflow(api, chain(), { active: true });
  const { facts } = await proposeActivate(query, { workflowId });
  expect(facts).toContainEqual({ label: 'Version', lines: ['1, which is active already'] });
});

test('a draft has nothing to deactivate', async () => {
  const workflowId = await createWorkflow(api, chain());
  await expect(proposeDeactivate(query, { workflowId })).rejects.toThrow('nothing to deactivate');
});
