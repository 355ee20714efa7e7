import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { SCOPE_NAMES } from '@/lib/base/terms/scopes';
import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { chain } from '@/lib/workflow/testing/build';
import { createWorkflow, runStatus, startRun, startTestApp } from './testing/app';

const document = chain(['set', 'Label', { fields: [{ name: 'a', value: 1 }] }]);
const LIST = '{ workflows(query: "Test workflow") { total } }';

let app;
beforeAll(async () => {
  app = await startTestApp({ FLOWGRID_OPEN_SIGNUP: '1' });
});
afterAll(() => app.stop());

const refusal = (code, message = /./) => ({ code, message: expect.stringMatching(message) });

describe('a key', () => {
  test('is stored as a hash, notes its use, and is refused once revoked', async () => {
    const owner = await app.signUp();
    const key = await app.createKey(owner, ['workflows:read']);
    const listed = async () => (await owner('{ apiKeys { prefix lastUsedAt } }')).apiKeys;
    expect(await listed()).toEqual([{ prefix: key.token.slice(0, 7), lastUsedAt: null }]);
    await key(LIST);
    expect((await listed())[0].lastUsedAt).not.toBeNull();
    const stored = await app.sql(
      'select k::text from api_keys k union all select a::text from audit_events a',
    );
    expect(JSON.stringify(stored.rows)).not.toContain(key.token.slice(7));

    await owner(`mutation { revokeApiKey(id: "${key.id}") }`);
    await expect(key(LIST)).rejects.toMatchObject(refusal('UNAUTHENTICATED', /revoked/));
  });

  test('is refused once it has expired, even beside a good cookie', async () => {
    const owner = await app.signUp();
    const key = await app.createKey(owner, ['workflows:read']);
    await app.sql("update api_keys set expires_at = now() - interval '1 second' where id = $1", [key.id]);
    await expect(owner.with({ authorization: `Bearer ${key.token}` })(LIST)).rejects.toMatchObject(
      refusal('UNAUTHENTICATED', /expired at/),
    );
    await expect(owner.with({ authorization: 'Bearer of-a-proxy' })(LIST)).resolves.toBeDefined();
  });

  test.each([
    'scopes: []',
    'scopes: ["vault:read"]',
    'scopes: ["runs:read"], expiresAt: "2020-01-01T00:00:00Z"',
  ])('is not made with %s', async (args) => {
    const owner = await app.signUp();
    await expect(owner(`mutation { createApiKey(name: "Key", ${args}) { token } }`)).rejects.toMatchObject(
      refusal('INVALID_INPUT'),
    );
  });

  test("follows its member's role, and ends with the membership", async () => {
    const editor = await app.invite(await app.signUp(), 'editor');
    const { id } = (await editor('{ viewer { id } }')).viewer;
    const key = await app.createKey(editor, SCOPE_NAMES);
    await createWorkflow(key, document);

    await app.sql("update members set role = 'viewer' where user_id = $1", [id]);
    await expect(createWorkflow(key, document)).rejects.toMatchObject(refusal('FORBIDDEN', /viewer role/));
    expect(await key(LIST)).toEqual({ workflows: { total: 1 } });

    await app.sql('delete from members where user_id = $1', [id]);
    await expect(key(LIST)).rejects.toMatchObject(refusal('UNAUTHENTICATED'));
  });

  test('is seen and revoked by its member and by admins alone', async () => {
    const owner = await app.signUp();
    const editor = await app.invite(owner, 'editor');
    const [owners, editors] = [
      await app.createKey(owner, ['runs:read']),
      await app.createKey(editor, ['runs:read']),
    ];
    expect((await editor('{ apiKeys { id } }')).apiKeys).toEqual([{ id: editors.id }]);
    expect((await owner('{ apiKeys { id } }')).apiKeys).toHaveLength(2);
    await expect(editor(`mutation { revokeApiKey(id: "${owners.id}") }`)).rejects.toMatchObject(
      refusal('NOT_FOUND'),
    );
    await owner(`mutation { revokeApiKey(id: "${editors.id}") }`);
  });

  test('stays in its workspace, wherever its member goes', async () => {
    const owner = await app.signUp();
    await createWorkflow(owner, document);
    const key = await app.createKey(owner, ['workflows:read']);
    const { id } = (await owner('mutation { createWorkspace(name: "Second") { id } }')).createWorkspace;
    await owner(`mutation { openWorkspace(id: "${id}") { role } }`);
    expect(await key(LIST)).toEqual({ workflows: { total: 1 } });
    await expect(key.with({ 'x-flowgrid-workspace': id })(LIST)).rejects.toMatchObject(refusal('NOT_FOUND'));
  });

  test('signs its changes, whatever channel it claims', async () => {
    const key = await app.createKey(await app.signUp(), ['workflows:write']);
    const id = await createWorkflow(key.with({ 'x-flowgrid-channel': 'ASSISTANT' }), document);
    const { workflow } = await key(`{ workflow(id: "${id}") { saved { channel } project { name } } }`);
    expect(workflow.saved.channel).toBe('API_KEY');
    const { rows } = await app.sql('select channel, api_key_id from audit_events where target_id = $1', [id]);
    expect(rows).toEqual([{ channel: 'API_KEY', api_key_id: key.id }]);
  });

  test('runs nothing when its request reaches past its scopes', async () => {
    const owner = await app.signUp();
    const id = await createWorkflow(owner, document, { active: true });
    const runner = await app.createKey(owner, ['runs:write']);
    await expect(
      runner(
        `mutation { runWorkflow(id: "${id}") { ...Definition } } fragment Definition on Run { document }`,
      ),
    ).rejects.toMatchObject(refusal('FORBIDDEN', /scope workflows:read/));
    expect((await runner('{ runs { items { id } } }')).runs.items).toEqual([]);

    const reader = await app.createKey(owner, ['workflows:read']);
    await expect(reader('{ workflows { items { lastRun { id } } } }')).rejects.toMatchObject(
      refusal('FORBIDDEN', /scope runs:read/),
    );
  });
});

test('the examples in docs/agents/api.md work with a key', async () => {
  const manual = readFileSync(new URL('../docs/agents/api.md', import.meta.url), 'utf8');
  const blocksOf = (language) =>
    [...manual.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, text]) => text);
  const key = await app.createKey(await app.signUp(), SCOPE_NAMES);

  const answers = {};
  for (const [index, operation] of blocksOf('graphql').entries()) {
    const variables = blocksOf('json')
      [index].replace('WORKFLOW_ID', answers.createWorkflow?.id)
      .replace('RUN_ID', answers.runWorkflow?.id);
    if (answers.runWorkflow)
      await expect.poll(() => runStatus(key, answers.runWorkflow.id), { timeout: 20_000 }).toBe('SUCCEEDED');
    Object.assign(answers, await key(operation, JSON.parse(variables)));
  }
  expect(answers.run.items.items).toMatchObject([{ json: { greeting: 'Hello, world' } }]);
  expect(answers.long.steps).toMatchObject([{ number: 1, status: 'SUCCEEDED' }]);

  const second = await startRun(key, answers.createWorkflow.id);
  const server = await startLoopbackServer(async ({ url, ...request }) => {
    const answer = await app.graphql(new Request(`http://localhost${url}`, request));
    return Response.json(await answer.json());
  });
  onTestFinished(() => server.close());
  const env = { PATH: process.env.PATH, FLOWGRID_URL: server.url, FLOWGRID_API_KEY: key.token };
  const outputOf = async (program, ...args) => (await promisify(execFile)(program, args, { env })).stdout;

  const [curl] = blocksOf('sh');
  expect(JSON.parse(await outputOf('sh', '-c', curl)).data.workflows.items[0]).toMatchObject({
    name: 'Greeting',
  });
  const [script] = blocksOf('js');
  const printed = await outputOf(
    process.execPath,
    '--input-type=module',
    '-e',
    script.replace('limit: 100', 'limit: 1'),
  );
  expect(printed.match(/^\w+/gm)).toEqual([second, answers.runWorkflow.id]);
});
