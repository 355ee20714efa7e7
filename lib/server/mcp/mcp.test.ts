import { Readable } from 'node:stream';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createWorkflow, startRun, startTestApp } from '@/graphql/testing/app';
import { SCOPE_NAMES } from '@/lib/base/terms/scopes';
import { add, build, chain } from '@/lib/workflow/testing/build';
import { RESULT_BUDGET } from '@/webmcp/result';
import { listen } from '../http-server';
import { MAX_BODY_BYTES } from './endpoint';
import { connectMcp } from './testing/connect';

const RATE_LIMIT = 300;
const READS = [
  'fg_canvas_node_types',
  'fg_draft_read',
  'fg_run_get',
  'fg_runs_list',
  'fg_workflow_get',
  'fg_workflows_search',
];
const DRAFTS = ['fg_draft_create', 'fg_draft_edit', 'fg_draft_preview'];
const RUNS = ['fg_run_cancel', 'fg_workflow_run'];
const ACTIVATION = ['fg_workflow_activate', 'fg_workflow_deactivate'];
const ALL = [...READS, ...DRAFTS, ...RUNS, ...ACTIVATION].sort();

let app, http, url, owner, mcp;

beforeAll(async () => {
  app = await startTestApp({ FLOWGRID_OPEN_SIGNUP: '1', FLOWGRID_API_RATE_LIMIT: String(RATE_LIMIT) });
  http = await listen({ ...app.config, host: '127.0.0.1', port: 0 }, false, { observe: (inside) => inside });
  url = `http://127.0.0.1:${http.port}/api/mcp`;
  http.open(async (request, response) => {
    const { method, headers } = request;
    const body = method === 'POST' ? Readable.toWeb(request) : undefined;
    const answer = await app.mcp(
      new Request(new URL(request.url, url), { method, headers, body, duplex: 'half' }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  owner = await app.signUp();
  mcp = await clientOf(owner);
});

afterAll(async () => {
  await http.close();
  await app.stop();
});

async function clientOf(member, scopes = SCOPE_NAMES, mode = 'auto') {
  const key = await app.createKey(member, scopes);
  return { ...(await connectMcp(url, key.token, mode)), key };
}

const greet = (value) => ({
  op: 'add_node',
  type: 'set',
  name: 'Greet',
  after: 'Start',
  params: { fields: [{ name: 'text', value }] },
});
const reword = (value) => ({ op: 'set_param', node: 'Greet', param: 'fields.0.value', value });
const create = (...edits) => mcp.ok('fg_draft_create', { name: 'Greeting', edits });
const stored = async (id) =>
  (
    await owner(
      'query ($id: ID!) { workflow(id: $id) { revision activeVersion saved { number channel document restorePoint } } }',
      { id },
    )
  ).workflow;

/** Valid arguments for each tool that names a record. */
async function argumentsFor() {
  const document = chain(['wait', 'Wait', { seconds: 3600 }]);
  const workflowId = await createWorkflow(owner, document, { active: true });
  const runId = await startRun(owner, workflowId);
  const { revision } = await stored(workflowId);
  return {
    fg_workflow_get: { workflowId },
    fg_draft_read: { workflowId },
    fg_draft_preview: { workflowId, node: 'Start' },
    fg_draft_edit: { workflowId, revision, edits: [greet('Hi')] },
    fg_run_get: { runId },
    fg_run_cancel: { runId },
    fg_workflow_run: { workflowId },
    fg_workflow_activate: { workflowId },
    fg_workflow_deactivate: { workflowId },
  };
}

describe.each([
  ['auto', '2026-07-28'],
  ['legacy', '2025-11-25'],
])('a client in %s mode', (mode, revision) => {
  test('builds, previews, activates and runs a workflow', async () => {
    const { client, ok, names } = await clientOf(owner, SCOPE_NAMES, mode);
    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    expect(await names()).toEqual(ALL);
    expect((await ok('fg_canvas_node_types', { type: 'set' })).params).toContainEqual(
      expect.objectContaining({ name: 'fields' }),
    );

    const draft = await ok('fg_draft_create', { name: 'Greeting', edits: [greet('Hello {{ $json.who }}')] });
    expect(draft).toMatchObject({ revision: 1, version: 1, applied: 1, problemCount: 0 });
    const { workflowId } = draft;
    const input = { who: 'world' };
    expect((await ok('fg_draft_preview', { workflowId, node: 'Greet', input })).items).toMatchObject([
      { text: 'Hello world' },
    ]);
    expect(await ok('fg_workflow_activate', { workflowId })).toMatchObject({ status: 'ACTIVE', version: 1 });
    const { runId } = await ok('fg_workflow_run', { workflowId, input });
    expect(await ok('fg_run_get', { runId, waitSeconds: 20, node: 'Greet' })).toMatchObject({
      status: 'SUCCEEDED',
      items: [{ text: 'Hello world' }],
    });
    expect((await ok('fg_runs_list', { workflowId })).runs).toMatchObject([{ id: runId }]);
  });

  test('gets results in the shape and size that a page gives', async () => {
    const { client } = await clientOf(owner, ['workflows:read'], mode);
    const types = await client.callTool({
      name: 'fg_canvas_node_types',
      arguments: { type: 'http_request' },
    });
    expect(types.structuredContent).toMatchObject({
      ok: true,
      truncated: true,
      data: { nextOffset: expect.any(Number) },
    });
    expect(JSON.parse(types.content[0].text)).toEqual(types.structuredContent);
    expect(types.content[0].text.length).toBeLessThanOrEqual(RESULT_BUDGET);
    expect(await client.callTool({ name: 'fg_workflow_get', arguments: { id: 1 } })).toMatchObject({
      isError: true,
      structuredContent: { ok: false, error: { code: 'INVALID_INPUT', retryable: false } },
    });
    await expect(client.callTool({ name: 'ui_click' })).rejects.toMatchObject({ code: -32602 });
  });
});

describe('drafts', () => {
  test('an edit leaves the active version running, and keeps the restore point until a person saves', async () => {
    const { workflowId } = await create(greet('one'));
    await mcp.ok('fg_workflow_activate', { workflowId });
    const live = await stored(workflowId);
    const edit = async (value) => {
      const { revision } = await mcp.ok('fg_draft_read', { workflowId });
      return mcp.ok('fg_draft_edit', { workflowId, revision, edits: [reword(value)] });
    };

    expect(await edit('one')).toMatchObject({ version: 1, revision: live.revision });
    await edit('two');
    expect(await edit('three')).toMatchObject({ version: 2 });
    const { saved, activeVersion, revision } = await stored(workflowId);
    expect(activeVersion).toBe(1);
    expect(saved).toMatchObject({ number: 2, channel: 'MCP', restorePoint: live.saved.document });
    expect((await mcp.ok('fg_runs_list', { workflowId })).runs).toEqual([]);
    const { runId } = await mcp.ok('fg_workflow_run', { workflowId });
    expect((await mcp.ok('fg_run_get', { runId, waitSeconds: 20, node: 'Greet' })).items).toEqual([
      { text: 'one' },
    ]);

    await owner(
      'mutation ($id: ID!, $revision: Int!, $document: WorkflowDocument!) { saveWorkflow(id: $id, baseRevision: $revision, document: $document) { id } }',
      { id: workflowId, revision, document: saved.document },
    );
    await edit('four');
    expect((await stored(workflowId)).saved.restorePoint).toEqual(saved.document);
  });

  test('of two edits from one revision, one is refused', async () => {
    const { workflowId, revision } = await create(greet('one'));
    const edit = (value) => mcp.error('fg_draft_edit', { workflowId, revision, edits: [reword(value)] });
    const errors = await Promise.all([edit('two'), edit('three')]);
    expect(errors.filter(Boolean)).toMatchObject([{ code: 'CONFLICT' }]);
    expect((await edit('four')).message).toContain('Read it again with fg_draft_read');
    expect((await stored(workflowId)).revision).toBe(revision + 1);
  });

  test('edits are all or nothing', async () => {
    const { workflowId, revision } = await create(greet('one'));
    const before = await stored(workflowId);
    const bad = { op: 'connect', from: 'Greet', to: 'Nowhere' };
    expect(
      (await mcp.error('fg_draft_edit', { workflowId, revision, edits: [reword('two'), bad] })).message,
    ).toContain('edits[1] failed');
    expect(await stored(workflowId)).toEqual(before);
    expect((await mcp.error('fg_draft_create', { name: 'Stillborn', edits: [bad] })).code).toBe('NOT_FOUND');
    expect((await mcp.ok('fg_workflows_search', { query: 'Stillborn' })).total).toBe(0);
  });

  test('a client rewires and renames a draft, and turns a node off to be rid of it', async () => {
    const { workflowId } = await create(greet('one'), {
      op: 'add_node',
      type: 'http_request',
      name: 'Fetch',
      after: 'Greet',
    });
    const edit = (...edits) => ['fg_draft_edit', { workflowId, revision: 1, edits }] as const;
    const fork = [
      { op: 'add_node', type: 'if', name: 'Check' },
      { op: 'connect', from: 'Check', to: 'Greet', output: 'false' },
    ];
    expect(await mcp.error(...edit(...fork, { op: 'disconnect', from: 'Check', to: 'Greet' }))).toMatchObject(
      {
        code: 'NOT_FOUND',
        message: expect.stringMatching(/^edits\[2\].*output 'false'/),
      },
    );
    expect((await mcp.error(...edit({ op: 'disconnect', from: 'Greet', to: 'Start' }))).message).toContain(
      "No connection leads from 'Greet' to 'Start'",
    );
    expect((await mcp.error(...edit({ op: 'remove_node', node: 'Fetch' }))).code).toBe('INVALID_INPUT');

    const edited = await mcp.ok(
      ...edit(
        { op: 'rename_workflow', name: 'Rewired' },
        { op: 'disconnect', from: 'Greet', to: 'Fetch' },
        { op: 'toggle_node', node: 'Fetch', enabled: false },
      ),
    );
    expect(edited.problemCount).toBe(0);
    expect(await mcp.ok('fg_draft_read', { workflowId })).toMatchObject({
      name: 'Rewired',
      connections: [{ from: 'Start', to: 'Greet' }],
    });
    expect((await mcp.ok('fg_workflow_activate', { workflowId })).status).toBe('ACTIVE');
  });

  test('secrets can be neither read nor set, and survive other edits', async () => {
    const headers = [{ name: 'Authorization', value: 'Bearer hunter2' }];
    const workflowId = await createWorkflow(owner, chain(['http_request', 'Fetch', { headers }]));
    const node = await mcp.ok('fg_draft_read', { workflowId, node: 'Fetch' });
    expect(node.problems).toContainEqual(expect.objectContaining({ param: 'url' }));
    const text = await mcp.ok('fg_draft_read', { workflowId, node: 'Fetch', param: 'headers' });
    const saved = await mcp.ok('fg_workflow_get', { workflowId, node: 'Fetch' });
    expect(JSON.stringify([node, text, saved])).not.toContain('hunter2');

    const set = (param, value) =>
      mcp.error('fg_draft_edit', {
        workflowId,
        revision: 1,
        edits: [{ op: 'set_param', node: 'Fetch', param, value }],
      });
    expect((await set('headers.0.value', 'other')).code).toBe('NEEDS_USER');
    expect((await set('connection', 'any')).code).toBe('NEEDS_USER');
    expect((await set('url', 'https://example.test')).code).toBe('NEEDS_USER');
    expect(await set('method', 'PUT')).toBeUndefined();
    expect(JSON.stringify((await stored(workflowId)).saved.document)).toContain('hunter2');
  });
});

describe('reading one node', () => {
  test('a viewer gets its parameters and connections, and notes are listed apart', async () => {
    const note = { op: 'add_node', type: 'sticky_note', name: 'Why', params: { text: 'For guests' } };
    const { workflowId } = await create(greet('one'), note);
    const viewer = await app.invite(owner, 'editor');
    const { ok } = await clientOf(viewer);
    await app.sql(`update members set role = 'viewer' where user_id = $1`, [
      (await viewer('{ viewer { id } }')).viewer.id,
    ]);
    expect(await ok('fg_workflow_get', { workflowId })).toMatchObject({
      nodes: ['Start', 'Greet'],
      notes: ['Why'],
    });
    expect(await ok('fg_workflow_get', { workflowId, node: 'Greet' })).toMatchObject({
      version: 1,
      params: { fields: [{ value: 'one' }] },
      connections: [{ from: 'Start', to: 'Greet' }],
    });
    expect((await ok('fg_workflow_get', { workflowId, node: 'Why', param: 'text' })).text).toBe('For guests');
  });

  test('a Respond step gives its answer beside its items, and whole when asked', async () => {
    const text = 'Thanks! '.repeat(500);
    const document = chain(['respond', 'Reply', { respondWith: 'text', text, status: 202 }]);
    const id = await createWorkflow(owner, document);
    const { testWorkflow } = await owner(
      'mutation ($id: ID!, $document: WorkflowDocument!) { testWorkflow(id: $id, document: $document, input: { n: 1 }) { id } }',
      { id, document },
    );
    const read = (choice) =>
      mcp.ok('fg_run_get', { runId: testWorkflow.id, waitSeconds: 20, node: 'Reply', ...choice });
    expect(await read({})).toMatchObject({
      answer: { status: 202, body: expect.stringMatching(/^Thanks.*…$/), size: 4000 },
      items: [{ n: 1 }],
    });
    let whole = '';
    for (let offset = 0; offset !== undefined; ) {
      const piece = await read({ part: 'answer', offset });
      whole += piece.text;
      offset = piece.nextOffset;
    }
    expect(JSON.parse(whole).body).toBe(text);
  });

  test("a run gives the end of a node's log and failed tries, and each whole when asked", async () => {
    const code =
      "for (let n = 0; n < 9; n++) console.log(String(n).repeat(1900)); throw new Error('Declined');";
    const { workflowId } = await create(
      { op: 'add_node', type: 'code', name: 'Charge', after: 'Start', params: { code } },
      { op: 'set_param', node: 'Charge', param: 'settings.retries', value: 3 },
      { op: 'set_param', node: 'Charge', param: 'settings.retryDelaySeconds', value: 0 },
    );
    await mcp.ok('fg_workflow_activate', { workflowId });
    const { runId } = await mcp.ok('fg_workflow_run', { workflowId });
    const read = (choice) => mcp.ok('fg_run_get', { runId, waitSeconds: 20, node: 'Charge', ...choice });
    const declined = { error: expect.stringContaining('Declined') };

    const { failedAttemptCount, logCount, ...glimpse } = await read({});
    expect(glimpse).toMatchObject({
      items: [],
      failedAttempts: [declined, declined],
      logs: [expect.stringMatching(/^7+…$/), expect.stringMatching(/^8+…$/)],
    });
    expect(failedAttemptCount).toBeGreaterThan(2);
    expect((await read({ part: 'failedAttempts' })).failedAttempts).toHaveLength(failedAttemptCount);
    expect(await read({ part: 'logs', offset: 1 })).toMatchObject({
      total: logCount,
      logs: [expect.stringMatching(/^1+…$/)],
      nextOffset: 2,
    });
    expect(await read({ part: 'logs', item: 1, offset: 1200 })).toEqual({
      text: '1'.repeat(700),
      length: 1900,
    });
    expect(await read({ node: 'Start' })).not.toHaveProperty('logs');
  });
});

describe('rights', () => {
  test('without their own scope, consequential tools are unlisted and refused', async () => {
    const input = await argumentsFor();
    const { names, error } = await clientOf(
      owner,
      SCOPE_NAMES.filter((scope) => scope !== 'mcp:consequential'),
    );
    expect(await names()).toEqual([...READS, ...DRAFTS].sort());
    for (const name of [...RUNS, ...ACTIVATION]) {
      expect(await error(name, input[name])).toMatchObject({
        code: 'FORBIDDEN',
        message: expect.stringMatching(/scope mcp:consequential.*API keys page/),
      });
    }
  });

  test.each([
    [['mcp:consequential'], []],
    [
      ['mcp:consequential', 'runs:write'],
      ['fg_run_cancel', 'fg_run_get', 'fg_runs_list'],
    ],
    [
      ['mcp:consequential', 'runs:write', 'workflows:read'],
      [...READS, ...RUNS],
    ],
    [
      ['mcp:consequential', 'workflows:activate', 'runs:read'],
      [...READS, ...ACTIVATION],
    ],
    [
      ['workflows:write'],
      [
        'fg_canvas_node_types',
        'fg_draft_create',
        'fg_draft_edit',
        'fg_draft_read',
        'fg_workflow_get',
        'fg_workflows_search',
      ],
    ],
  ])('the scopes %j open what they list, and nothing else', async (scopes, expected) => {
    await expectExactly(await clientOf(owner, scopes), expected);
  });

  test.each([
    ['admin', ALL],
    ['editor', ALL],
    ['operator', [...READS, ...RUNS]],
    ['viewer', READS],
  ])('a key with every scope follows its member to the role %s', async (role, expected) => {
    const member = await app.invite(owner, 'editor');
    const client = await clientOf(member);
    const { viewer } = await member('{ viewer { id } }');
    await app.sql('update members set role = $1 where user_id = $2', [role, viewer.id]);
    await expectExactly(client, expected);
  });

  async function expectExactly({ names, error }, expected) {
    expect(await names()).toEqual([...expected].sort());
    const calls = { ...(await argumentsFor()), fg_draft_create: { name: 'New' } };
    for (const name of new Set([...Object.keys(calls), ...ALL]))
      expect((await error(name, calls[name]))?.code, name).toBe(
        expected.includes(name) ? undefined : 'FORBIDDEN',
      );
  }

  test('another workspace finds nothing', async () => {
    const { ok, error } = await clientOf(await app.signUp());
    for (const [name, input] of Object.entries(await argumentsFor()))
      expect((await error(name, input))?.code, name).toBe('NOT_FOUND');
    expect((await ok('fg_workflows_search', { query: 'Test workflow' })).total).toBe(0);
    expect((await ok('fg_runs_list', { status: 'WAITING' })).runs).toEqual([]);
  });

  test('an environment that needs a second person still does', async () => {
    const member = await app.signUp();
    await app.invite(member, 'editor');
    await member('mutation { setEnvironmentApproval(name: "production", required: true) { name } }');
    const { ok, error } = await clientOf(member);
    const { workflowId } = await ok('fg_draft_create', { name: 'Guarded' });
    expect(await error('fg_workflow_activate', { workflowId })).toMatchObject({
      code: 'FORBIDDEN',
      message: expect.stringContaining('A second person'),
    });
  });
});

test('a run can be awaited as it is started, and listed with its error', async () => {
  const member = await app.signUp();
  const { ok } = await clientOf(member, ['workflows:read', 'runs:write', 'mcp:consequential']);
  const code = "if ($input.first().json.fail) throw new Error('No stock'); return [];";
  const workflowId = await createWorkflow(member, chain(['code', 'Check', { code }]), { active: true });
  const failedStep = { node: 'Check', error: expect.stringContaining('No stock') };

  expect(await ok('fg_workflow_run', { workflowId, waitSeconds: 20 })).toMatchObject({
    runId: expect.any(String),
    status: 'SUCCEEDED',
  });
  expect(await ok('fg_workflow_run', { workflowId, input: { fail: true }, waitSeconds: 20 })).toMatchObject({
    runId: expect.any(String),
    status: 'FAILED',
    failedStep: { ...failedStep, type: 'code' },
  });

  const failedSteps = async (input) => (await ok('fg_runs_list', input)).runs.map((run) => run.failedStep);
  expect(await failedSteps({ withErrors: true })).toMatchObject([
    { ...failedStep, item: { fail: true } },
    undefined,
  ]);
  expect(await failedSteps({})).toEqual([undefined, undefined]);
});

test('to activate and run takes both scopes before anything is done, and a workflow may be named', async () => {
  const member = await app.signUp();
  const id = await createWorkflow(member, { ...chain(['no_op', 'End']), name: 'notification' });
  const { ok, error } = await clientOf(member, [
    'workflows:activate',
    'workflows:read',
    'runs:read',
    'mcp:consequential',
  ]);
  expect((await error('fg_workflow_activate', { workflowId: id, run: {} })).message).toContain('runs:write');
  expect(await ok('fg_workflow_get', { workflowId: 'notification' })).toMatchObject({ id, status: 'DRAFT' });
});

test('each call is audited, without its arguments or its data', async () => {
  const member = await app.signUp();
  const { ok, error, client, key } = await clientOf(member, ['workflows:write']);
  const { workflowId } = await ok('fg_draft_create', { name: 'Audited', edits: [greet('private')] });
  await ok('fg_draft_read', { workflowId, node: 'Greet' });
  await error('fg_workflow_get', { workflowId: 'private\0' });
  await error('fg_workflow_run', { workflowId, input: { private: true } });
  await expect(client.callTool({ name: 'private' })).rejects.toThrow('No tool named');

  const { items } = (
    await member(
      '{ auditEvents(filter: { channel: MCP }) { items { action target { name } details apiKey { id } confirmation } } }',
    )
  ).auditEvents;
  expect(items.map(({ action, target, details }) => [action, target.name, details]).reverse()).toEqual([
    ['workflow.create', 'Audited', {}],
    ['mcp.call', 'fg_draft_create', { outcome: 'OK', workflowId }],
    ['mcp.call', 'fg_draft_read', { outcome: 'OK', workflowId }],
    ['mcp.call', 'fg_workflow_get', { outcome: expect.stringMatching(/INVALID_INPUT|NOT_FOUND/) }],
    ['mcp.call', 'fg_workflow_run', { outcome: 'FORBIDDEN' }],
    ['mcp.call', 'An unknown tool', { outcome: 'NOT_FOUND' }],
  ]);
  for (const event of items)
    expect(event).toMatchObject({ apiKey: { id: key.id }, confirmation: 'NOT_ASKED' });
});

describe('the endpoint', () => {
  const list = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' });
  const post = (headers, body = list) =>
    fetch(url, {
      method: 'POST',
      body,
      headers: {
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        ...headers,
      },
    });

  test('takes no cookie and no revoked key', async () => {
    const key = await app.createKey(owner, ['runs:read']);
    expect((await post(key.headers)).status).toBe(200);
    await owner('mutation ($id: ID!) { revokeApiKey(id: $id) }', { id: key.id });
    for (const headers of [{}, owner.headers, key.headers]) {
      const response = await post(headers);
      expect([response.status, response.headers.get('www-authenticate')]).toEqual([
        401,
        expect.stringMatching(/^Bearer/),
      ]);
    }
  });

  test("refuses another site's page, broken JSON and a body past the limit", async () => {
    const { headers } = mcp.key;
    expect((await post({ ...headers, origin: 'https://elsewhere.test' })).status).toBe(403);
    expect((await post(headers, '{')).status).toBe(400);
    expect((await post(headers, list.padEnd(MAX_BODY_BYTES + 1))).status).toBe(413);
  });

  test('annotates tools as a page does, and promises no dialog', async () => {
    const { tools } = JSON.parse((await (await post(mcp.key.headers)).text()).match(/\{.*\}/)[0]).result;
    const annotationsOf = (name) => tools.find((tool) => tool.name === name).annotations;
    expect(annotationsOf('fg_run_get')).toMatchObject({ readOnlyHint: true, untrustedContentHint: true });
    const having = (hint) => tools.flatMap(({ name, annotations }) => (annotations[hint] ? name : []));
    const consequential = [
      'fg_workflow_activate',
      'fg_workflow_deactivate',
      'fg_workflow_run',
      'fg_run_cancel',
    ];
    expect(having('openWorldHint')).toEqual(consequential);
    expect(having('destructiveHint')).toEqual([...consequential, 'fg_draft_edit']);
    expect(annotationsOf('fg_draft_create')).toMatchObject({ readOnlyHint: false, destructiveHint: false });
    expect(annotationsOf('fg_workflow_run')).toMatchObject({
      consequentialHint: true,
      destructiveHint: true,
    });
    for (const { description } of tools)
      expect(description).not.toMatch(/allows it|open\b.* builder|\bcanvas\b/);
  });

  test('limits the rate of each key', async () => {
    const { headers } = await app.createKey(owner, ['runs:read']);
    const knock = () => app.mcp(new Request(url, { headers }));
    for (let count = 0; count < RATE_LIMIT; count++) expect((await knock()).status).toBe(405);
    const refused = await post(headers);
    expect([refused.status, refused.headers.has('retry-after')]).toEqual([429, true]);
    expect((await post(mcp.key.headers)).status).toBe(200);
  });
});

test('an integer that was rounded on its way is refused, not stored', async () => {
  expect(await mcp.error('fg_draft_create', { name: 'Wide', edits: [greet(2 ** 53)] })).toMatchObject({
    code: 'INVALID_INPUT',
    message: expect.stringContaining('Pass it as text'),
  });
});

describe('published workflows', () => {
  const CALLING = ['runs:write', 'mcp:consequential', 'mcp:workflows'];
  const schema = {
    type: 'object',
    properties: { who: { type: 'string' }, mark: { enum: ['!', '?'], default: '!' } },
    required: ['who'],
    additionalProperties: false,
  };
  const saying = (value) => ['set', 'Say', { fields: [{ name: 'text', value }], keepInput: false }];
  const HELLO = saying('Hello {{ $json.who }}{{ $json.mark }}');

  /** An MCP trigger, and these steps in a row. */
  const tool = (params, ...steps) =>
    build([
      { op: 'remove_node', node: 'Start' },
      add('mcp_trigger', 'Tool', { name: 'greet', description: 'Greets someone.', schema, ...params }),
      ...steps.map((step, index) => add(...step, { after: steps[index - 1]?.[1] ?? 'Tool' })),
    ]);

  async function publishing(...definition) {
    const member = await app.signUp();
    const id = await createWorkflow(member, tool(...definition), { active: true });
    return { member, id, ...(await clientOf(member, CALLING)) };
  }

  async function save(member, id, document) {
    const { revision } = (await member(`{ workflow(id: "${id}") { revision } }`)).workflow;
    await member(
      'mutation ($id: ID!, $revision: Int!, $document: WorkflowDocument!) { saveWorkflow(id: $id, baseRevision: $revision, document: $document) { id } }',
      { id, revision, document },
    );
  }

  const activate = (member, id, environment = 'production') =>
    member(`mutation { activateWorkflow(id: "${id}", environment: "${environment}") { id } }`);
  const runsOf = async (member) =>
    (await member('{ runs { items { id trigger channel startedByName environment } } }')).runs.items;

  test.each(['auto', 'legacy'])('a client in %s mode calls one, and is on record', async (mode) => {
    const { member, id } = await publishing({}, HELLO);
    const { client, ok, key } = await clientOf(member, CALLING, mode);
    expect((await client.listTools()).tools.find(({ name }) => name === 'greet')).toMatchObject({
      description: 'Greets someone.',
      inputSchema: schema,
      annotations: { readOnlyHint: false, destructiveHint: true },
    });
    const { runId, ...answer } = await ok('greet', { who: 'Ada' });
    expect(answer).toEqual({ status: 'SUCCEEDED', result: { text: 'Hello Ada!' } });

    expect(await runsOf(member)).toMatchObject([
      { id: runId, trigger: 'MCP', channel: 'MCP', startedByName: 'Test account' },
    ]);
    const { auditEvents } = await member(
      '{ auditEvents(filter: { channel: MCP }) { items { action target { id } details apiKey { id } } } }',
    );
    const apiKey = { id: key.id };
    expect(auditEvents.items).toEqual([
      {
        action: 'mcp.call',
        target: { id: 'greet' },
        details: { outcome: 'OK', workflowId: id, runId },
        apiKey,
      },
      { action: 'run.start', target: { id: runId }, details: { workflowId: id, version: 1 }, apiKey },
    ]);
  });

  test('arguments that do not fit start no run', async () => {
    const { member, error } = await publishing({}, HELLO);
    for (const [input, words] of [
      [{}, "required property 'who'"],
      [{ who: 'Ada', mark: '.' }, 'mark must be one of: !, ?'],
      [{ who: 'Ada', extra: 1 }, "cannot have 'extra'"],
      [{ who: 2 ** 53 }, 'Pass it as text'],
      [{ who: 'a'.repeat(1_000_000) }, 'more than 1000000 characters'],
      [{ who: JSON.parse('['.repeat(70) + ']'.repeat(70)) }, 'levels deep'],
    ])
      expect(await error('greet', input)).toMatchObject({
        code: 'INVALID_INPUT',
        message: expect.stringContaining(words),
      });
    expect(await runsOf(member)).toEqual([]);
  });

  test('no key from before, no lesser role and no other workspace lists or calls one', async () => {
    const { member, id, ok } = await publishing({}, HELLO);
    const { runId } = await ok('greet', { who: 'Ada' });
    const demoted = await app.invite(member, 'editor');
    const viewer = await clientOf(demoted);
    const userId = (await demoted('{ viewer { id } }')).viewer.id;
    await app.sql(`update members set role = 'viewer' where user_id = $1`, [userId]);
    const allBut = (lacking) =>
      clientOf(
        member,
        SCOPE_NAMES.filter((scope) => scope !== lacking),
      );
    const [earlierKey, outsider] = [await allBut('mcp:workflows'), await clientOf(await app.signUp())];

    for (const [{ client, names }, advice] of [
      [earlierKey, 'lacks mcp:workflows'],
      [await allBut('mcp:consequential'), 'lacks mcp:consequential'],
      [await allBut('runs:write'), 'lacks runs:write'],
      [viewer, 'operator role'],
      [outsider, 'List the tools again'],
    ]) {
      expect((await names()).filter((name) => !ALL.includes(name))).toEqual([]);
      await expect(client.callTool({ name: 'greet', arguments: { who: 'Eve' } })).rejects.toThrow(advice);
    }
    expect((await outsider.error('fg_result_get', { runId })).code).toBe('NOT_FOUND');
    expect((await earlierKey.error('fg_workflow_run', { workflowId: id })).code).toBe('CONFLICT');
    expect(await runsOf(member)).toHaveLength(1);
  });

  test('only the active version is offered and run, in the environment of the address', async () => {
    const { member, id, ok, names, client, key } = await publishing({}, saying('one'));
    await save(member, id, tool({ name: 'welcome' }, saying('two')));
    await createWorkflow(member, tool({ name: 'drafted' }));
    await member('mutation { createEnvironment(name: "staging") { name } }');
    await activate(member, id, 'staging');
    expect((await names()).filter((name) => !ALL.includes(name))).toEqual(['fg_result_get', 'greet']);
    expect((await ok('greet', { who: '' })).result).toEqual({ text: 'one' });

    const { triggers } = (
      await member(`{ workflow(id: "${id}") { triggers(environment: "staging") { url } } }`)
    ).workflow;
    const staging = await connectMcp(url + new URL(triggers[0].url).search, key.token);
    expect(await staging.names()).toEqual(['fg_result_get', 'welcome']);
    expect((await staging.ok('welcome', { who: '' })).result).toEqual({ text: 'two' });
    expect((await runsOf(member)).map(({ environment }) => environment)).toEqual(['staging', 'production']);
    await expect(connectMcp(`${url}?environment=nowhere`, key.token, 'legacy')).rejects.toThrow(
      "No environment named 'nowhere'",
    );

    await member(`mutation { deactivateWorkflow(id: "${id}") { id } }`);
    await expect(client.callTool({ name: 'greet', arguments: { who: '' } })).rejects.toThrow('No tool named');
  });

  test('activation refuses a name that the workspace has taken, and a schema that is not valid', async () => {
    const member = await app.signUp();
    const twins = [await createWorkflow(member, tool({})), await createWorkflow(member, tool({}))];
    const outcomes = await Promise.allSettled(twins.map((id) => activate(member, id)));
    expect(outcomes.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
      expect.stringContaining("already publishes the tool 'greet'"),
    ]);
    const document = tool({ name: 'other', schema: { type: 'object', requierd: [] } });
    const { environmentGaps } = await member(
      'query ($document: WorkflowDocument!) { environmentGaps(document: $document) { kind blocks } }',
      { document },
    );
    expect(environmentGaps).toEqual([{ kind: 'TOOL', blocks: true }]);
    await expect(createWorkflow(member, document, { active: true })).rejects.toThrow('requierd');
  });

  test('a run that outlasts the wait is fetched by its id, however it ends', async () => {
    const { ok, error } = await publishing(
      { waitSeconds: 0, schema: { type: 'object' } },
      ['wait', 'Wait', { seconds: '{{ $json.seconds }}' }],
      saying('Done'),
    );
    const started = await ok('greet', { seconds: 0.3 });
    expect(started).toMatchObject({ next: expect.stringContaining('fg_result_get') });
    expect((await ok('fg_result_get', { runId: started.runId })).result).toEqual({ text: 'Done' });

    const { runId } = await ok('greet', { seconds: 3600 });
    await ok('fg_run_cancel', { runId });
    expect(await error('fg_result_get', { runId })).toMatchObject({ code: 'CANCELLED', runId });
  });

  test("a failure is the answer, and neither it nor a result or a listing shows the vault's values", async () => {
    const secret = 'correct-horse-42';
    const { member, id, ok, error, client } = await publishing({}, HELLO);
    await member(
      `mutation { createSecret(name: "Word", value: "${secret}", hosts: ["example.test"]) { id } }`,
    );
    expect((await ok('greet', { who: secret })).result).toEqual({ text: 'Hello [secret]!' });

    const stop = ['stop_and_error', 'Refuse', { message: 'Not {{ $json.who }}' }];
    await save(member, id, tool({ description: `Says ${secret}` }, stop));
    await activate(member, id);
    expect(await error('greet', { who: secret })).toEqual({
      code: 'FAILED',
      message: expect.stringMatching(/^The run failed at 'Refuse': .*Not \[secret\]/),
      retryable: false,
      runId: (await runsOf(member))[0].id,
    });
    expect(JSON.stringify(await client.listTools())).not.toContain(secret);
  });

  test('a Tool Result shapes the result, and a long one comes in pieces', async () => {
    const { ok } = await publishing({}, HELLO, ['app_result', 'Result', { returns: 'all_items' }]);
    const who = '"😀'.repeat(30_000);
    let piece = await ok('greet', { who });
    let text = piece.text;
    while (piece.nextOffset) {
      piece = await ok('fg_result_get', { runId: piece.runId, offset: piece.nextOffset });
      text += piece.text;
    }
    expect(JSON.parse(text)).toEqual([{ text: `Hello ${who}!` }]);
  });
});
