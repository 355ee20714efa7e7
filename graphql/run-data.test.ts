import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startLoopbackServer } from '@/lib/testing/loopback-server';
import { chain } from '@/lib/workflow/testing/build';
import { createWorkflow, runStatus, startRun, startTestApp } from './testing/app';

const id = 7615917337495251231n;

let app;
let owner;
beforeAll(async () => {
  app = await startTestApp({ FLOWGRID_OPEN_SIGNUP: '1' });
  owner = await app.signUp();
});
afterAll(() => app.stop());

async function serve(handler) {
  const server = await startLoopbackServer(handler);
  onTestFinished(() => server.close());
  return server;
}

const succeeded = (run) => expect.poll(() => runStatus(owner, run), { timeout: 45_000 }).toBe('SUCCEEDED');

test('a wide integer keeps every digit from the API, through the database and a resumed run, and back', async () => {
  const { url, requests } = await serve(() => Response.json({}));
  const workflow = await createWorkflow(
    owner,
    chain(
      ['set', 'Add', { fields: [{ name: 'typed', value: id + 1n }] }],
      // Long enough for the run to leave memory, and be read back.
      ['wait', 'Pause', { seconds: 5.5 }],
      ['http_request', 'Send', { method: 'POST', url, bodyType: 'json', jsonBody: '{{ $json }}' }],
    ),
    { active: true },
  );
  const byVariable = await startRun(owner, workflow, { id });
  const byLiteral = await owner(`mutation { runWorkflow(id: "${workflow}", input: [{ id: ${id} }]) { id } }`);
  await succeeded(byVariable);
  await succeeded(byLiteral.runWorkflow.id);

  expect(requests.map(({ body }) => body)).toEqual(Array(2).fill(`{"id":${id},"typed":${id + 1n}}`));
  const { run } = await owner(
    'query ($id: ID!) { run(id: $id) { items(node: "Pause") { items { json } } } }',
    {
      id: byVariable,
    },
  );
  expect(run.items.items).toEqual([{ json: { id, typed: id + 1n } }]);
});

test("items describe their files, and give the bytes only on request and to the run's workspace", async () => {
  const { url } = await serve((request) => new Response(request.url));
  const document = chain(['http_request', 'Get', { url: `${url}/{{ $json.name }}`, responseFormat: 'file' }]);
  const workflow = await createWorkflow(owner, document, { active: true });
  const run = await startRun(owner, workflow, [{ name: 'a.txt' }, { name: 'b.txt' }]);
  await succeeded(run);

  const listed = await owner(
    'query ($run: ID!) { run(id: $run) { items(node: "Get", offset: 1) { items { json step port index files { key name size } } } } }',
    { run },
  );
  expect(listed.run.items.items).toEqual([
    {
      json: { name: 'b.txt' },
      step: 1,
      port: 'main',
      index: 1,
      files: [{ key: 'data', name: 'b.txt', size: 6 }],
    },
  ]);
  const read = (api, key) =>
    api(
      'query ($run: ID!, $key: String!) { run(id: $run) { fileContent(step: 1, port: "main", index: 1, key: $key) } }',
      {
        run,
        key,
      },
    );
  expect(atob((await read(owner, 'data')).run.fileContent)).toBe('/b.txt');
  await expect(read(owner, 'constructor')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect(read(await app.signUp(), 'data')).rejects.toMatchObject({ code: 'NOT_FOUND' });
});
