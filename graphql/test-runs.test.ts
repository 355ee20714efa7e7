import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { catalogue } from '@/lib/catalogue/catalogue';
import { deferred } from '@/lib/engine/run/deferred';
import { startLoopbackModel } from '@/lib/platform/models/testing/loopback-model';
import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { applyEdits } from '@/lib/workflow/edits/apply-edits';
import { add, build, chain } from '@/lib/workflow/testing/build';
import { MAX_STREAMS_PER_CALLER } from './server/run-streams';
import { createWorkflow, runStatus, startRun, startTestApp } from './testing/app';
import { subscribe } from './testing/subscribe';

let app;
let owner;
beforeAll(async () => {
  app = await startTestApp({ FLOWGRID_OPEN_SIGNUP: '1' });
  owner = await app.signUp();
});
afterAll(() => app.stop());

const edit = (document, ...edits) => applyEdits(catalogue, document, edits).document;
const pin = (node, main) => ({ op: 'pin_node', node, items: { main } });
const soon = (read) => expect.poll(read, { timeout: 30_000 });

async function serve(handler) {
  const server = await startLoopbackServer(handler);
  onTestFinished(() => server.close());
  return server;
}

/** Waits for a run's end, and gives its steps with the last one's items. */
async function outcomeOf(id) {
  await soon(() => runStatus(owner, id)).toMatch(/SUCCEEDED|FAILED/);
  const { run } = await owner(`{ run(id: "${id}") { status steps { number nodeName pinned reused } } }`);
  const last = await owner(
    `{ run(id: "${id}") { items(step: ${run.steps.at(-1).number}) { items { json } } } }`,
  );
  return { ...run, id, items: last.run.items.items.map(({ json }) => json) };
}

async function start(call, document?) {
  const header = document ? '($document: WorkflowDocument!)' : '';
  return outcomeOf((await owner(`mutation ${header} { run: ${call} { id } }`, { document })).run.id);
}

describe('a test from a webhook', () => {
  const total = { fields: [{ name: 'total', value: '{{ $json.body.n * 2 }}' }], keepInput: false };
  const hooked = (params, ...more) =>
    build([
      add('webhook', 'Hook', { path: 'in', ...params }),
      add('set', 'Total', total, { after: 'Hook' }),
      ...more,
    ]);
  const respond = add('respond', 'Answer', { status: 201 }, { after: 'Total' });
  const stop = add('stop_and_error', 'Stop', { message: 'No' }, { after: 'Total' });
  const testOf = async (document, rest = 'trigger: "Hook"', id?) =>
    start(
      `testWorkflow(id: "${id ?? (await createWorkflow(owner, document))}", document: $document, input: { body: { n: 2 } }, ${rest})`,
      document,
    );

  test.each([
    [hooked({ respond: 'respond_node' }, respond), 201, { total: 4 }],
    [hooked({ respond: 'last_node' }), 200, [{ total: 4 }]],
    [hooked({}), 202, { runId: expect.any(String) }],
    [hooked({ respond: 'last_node' }, stop), 500, { error: expect.stringContaining('failed') }],
  ])('gives the answer that its caller would get (%#)', async (document, status, body) => {
    const { id } = await testOf(document);
    const { run } = await owner(`{ run(id: "${id}") { testAnswer { status body } result { total items } } }`);
    expect(run).toMatchObject({
      testAnswer: { status, body },
      result: status === 500 ? null : { total: 1, items: [{ total: 4 }] },
    });
  });

  test('starts only at a trigger', async () => {
    await expect(testOf(hooked({}), 'trigger: "Total"')).rejects.toThrow(
      "'Total' is not a trigger that is turned on. Triggers: Hook.",
    );
  });

  test('makes its items known, so that a field which they lack is found', async () => {
    const reading = (...values) =>
      hooked(
        {},
        add('set', 'Use', { fields: values.map((value) => ({ name: 'a', value })) }, { after: 'Total' }),
      );
    const document = reading('{{ $json.totl }}', "{{ $('Hook').item.json.n }}", '{{ $json.total }}');
    const id = await createWorkflow(owner, document);
    const query = `query ($document: WorkflowDocument!) { missingFields(workflowId: "${id}", document: $document, nodes: ["Total", "Use"]) { param message } }`;
    const missing = async () => (await owner(query, { document })).missingFields;
    expect(await missing()).toEqual([
      { param: 'fields.1.value', message: expect.stringContaining("'Hook' has no field n.") },
    ]);
    await testOf(document, 'trigger: "Hook"', id);
    expect(await missing()).toEqual([
      { param: 'fields.0.value', message: 'Its input has no field totl. Nearest: total. Fields: total.' },
      { param: 'fields.1.value', message: "'Hook' has no field n. Nearest: body.n. Fields: body." },
    ]);
  });
});

describe('pins', () => {
  test('serve tests and previews, and never a live run, its retry or a called workflow', async () => {
    const { url, requests } = await serve(() =>
      Response.json({ from: 'service' }, { status: requests.length > 1 ? 200 : 500 }),
    );
    const real = build([
      add('http_request', 'Fetch', { url }, { after: 'Start' }),
      add('workflow_trigger', 'Called'),
      { op: 'connect', from: 'Called', to: 'Fetch' },
    ]);
    const document = edit(real, pin('Fetch', [{ from: 'pin' }]));
    const id = await createWorkflow(owner, document, { active: true });

    const tested = await start(`testWorkflow(id: "${id}", document: $document)`, document);
    expect(tested).toMatchObject({ items: [{ from: 'pin' }], steps: [{ pinned: false }, { pinned: true }] });
    const preview =
      'query ($document: WorkflowDocument!) { previewNode(document: $document, node: "Fetch") { output { items { json } } } }';
    expect((await owner(preview, { document })).previewNode.output.items).toEqual([
      { json: { from: 'pin' } },
    ]);
    const { createEmbedLink } = await owner(`mutation { createEmbedLink(id: "${id}") }`);
    expect(
      JSON.stringify(await owner(`{ embeddedWorkflow(token: "${createEmbedLink.split('/').at(-1)}") }`)),
    ).not.toContain('pinned');
    expect(requests).toEqual([]);

    const live = await start(`runWorkflow(id: "${id}")`);
    expect(live.status).toBe('FAILED');
    expect((await start(`retryRun(id: "${live.id}")`)).items).toEqual([{ from: 'service' }]);
    const caller = chain(['call_workflow', 'Call', { workflow: id }]);
    const call = `testWorkflow(id: "${await createWorkflow(owner, caller)}", document: $document)`;
    expect((await start(call, caller)).items).toEqual([{ from: 'service' }]);
  });

  test("a trigger's pin gives way to input", async () => {
    const document = edit(build(), pin('Start', [{ from: 'pin' }]));
    const call = `testWorkflow(id: "${await createWorkflow(owner, document)}", document: $document`;
    expect((await start(`${call})`, document)).items).toEqual([{ from: 'pin' }]);
    expect((await start(`${call}, input: { from: "input" })`, document)).items).toEqual([{ from: 'input' }]);
  });
});

test('executeStep repeats no fresh effect, and minds only the problems of what runs', async () => {
  const { url, requests } = await serve(() => Response.json({ count: requests.length }));
  const document = build([
    add('http_request', 'Broken', {}, { after: 'Start' }),
    add('http_request', 'Send', { url, method: 'POST' }, { after: 'Start', id: 'send' }),
    add(
      'set',
      'Label',
      { fields: [{ name: 'label', value: '#{{ $json.count }}' }] },
      { after: 'Send', id: 'label' },
    ),
  ]);
  const id = await createWorkflow(owner, document);
  const execute = (node, canvas = document) =>
    start(`executeStep(id: "${id}", document: $document, node: "${node}")`, canvas);

  expect((await execute('Label')).items).toEqual([{ count: 1, label: '#1' }]);
  const plan = `query ($document: WorkflowDocument!) { stepPlan(workflowId: "${id}", document: $document, node: "Label") { toRun reused } }`;
  expect((await owner(plan, { document })).stepPlan).toEqual({
    toRun: ['label'],
    reused: [document.nodes[0].id, 'send'],
  });
  expect((await execute('Label')).steps.map(({ reused }) => reused)).toEqual([true, true, false]);
  expect(requests).toHaveLength(1);

  await execute('Send');
  expect((await execute('Label')).items).toEqual([{ count: 2, label: '#2' }]);
  const edited = edit(document, { op: 'set_param', node: 'Send', param: 'method', value: 'PUT' });
  const last = await execute('Label', edited);
  expect(last.items).toEqual([{ count: 3, label: '#3' }]);
  await expect(execute('Broken')).rejects.toThrow("'Broken'");

  const { latestTestRuns } = await owner(`{ latestTestRuns(workflowId: "${id}") { id executedNodeId } }`);
  expect(latestTestRuns).toMatchObject([
    { id: last.id, executedNodeId: 'label' },
    { executedNodeId: 'send' },
  ]);
});

describe('runUpdates', () => {
  const UPDATES =
    'subscription ($id: ID!) { runUpdates(id: $id) { run { status } changedSteps { nodeName status } } }';
  const follow = (client, id, query = UPDATES) => subscribe(app, client, query, { id });
  const statesIn = ({ events }) =>
    events
      .flatMap(({ data }) => data?.runUpdates.changedSteps ?? [])
      .map((step) => `${step.nodeName} ${step.status}`);
  const errorOf = async (stream) => (await stream.ended).at(-1).errors?.[0].extensions;
  const start = async (...nodes) =>
    startRun(owner, await createWorkflow(owner, chain(...nodes), { active: true }));
  const waiting = () => start(['wait', 'Hold', { seconds: 3_600 }]);

  test('catches up, then tells each change once, running steps too, and ends with the run', async () => {
    const answer = deferred();
    const { url, requests } = await serve(() => answer.promise);
    const busy = 'const end = Date.now() + 1500; while (Date.now() < end); return [{}];';
    const id = await start(['http_request', 'Fetch', { url }], ['code', 'Think', { code: busy }]);
    await soon(() => requests.length).toBe(1);
    const stream = await follow(owner, id);
    await soon(() => statesIn(stream)).toEqual(['Start SUCCEEDED', 'Fetch RUNNING']);
    answer.resolve(Response.json({}));
    expect((await stream.ended).at(-1).data.runUpdates.run.status).toBe('SUCCEEDED');
    expect(statesIn(stream).slice(2)).toEqual(['Fetch SUCCEEDED', 'Think RUNNING', 'Think SUCCEEDED']);
  });

  test('sends the many steps of a fast run in few events, with every digit', async () => {
    const code = 'return Array.from({ length: 300 }, () => ({}));';
    const id = await start(
      ['code', 'Many', { code }],
      ['loop', 'Each', {}],
      ['set', 'Wide', { fields: [{ name: 'id', value: 2n ** 62n + 1n }] }],
    );
    const stream = await follow(owner, id, UPDATES.replace('{ status }', '{ document }'));
    const events = await stream.ended;
    expect(statesIn(stream).filter((state) => state === 'Each SUCCEEDED')).toHaveLength(301);
    expect(events.length).toBeLessThan(150);
    expect(events[0].data.runUpdates.run.document.nodes[3].params.fields[0].value).toBe(2n ** 62n + 1n);
  });

  test('is closed to whoever may not read the run', async () => {
    const id = await waiting();
    const key = await app.createKey(owner, ['runs:read']);
    const refused = [
      await follow(app.signedOut, id),
      await follow(await app.signUp(), id),
      await follow(await app.createKey(owner, ['workflows:read']), id),
      await follow(key, id, UPDATES.replace('{ status }', '{ document }')),
    ];
    const codes = (await Promise.all(refused.map(errorOf))).map(({ code }) => code);
    expect(codes).toEqual(['UNAUTHENTICATED', 'NOT_FOUND', 'FORBIDDEN', 'FORBIDDEN']);
  });

  test('stops for a member who is removed or signs out, and goes on for the others', async () => {
    const id = await waiting();
    const [removed, leaving] = [await app.invite(owner, 'viewer'), await app.invite(owner, 'viewer')];
    const { viewer } = await removed('{ viewer { id workspace { id } } }');
    const clients = [removed.with({ 'x-flowgrid-workspace': viewer.workspace.id }), leaving, owner];
    const streams = await Promise.all(clients.map((client) => follow(client, id)));
    for (const stream of streams) await soon(() => statesIn(stream)).toContain('Hold WAITING');

    await owner(`mutation { removeMember(id: "${viewer.id}") }`);
    await app.auth('sign-out', {}, { ...leaving.headers, origin: 'http://localhost:3000' });
    await owner(`mutation { cancelRun(id: "${id}") { id } }`);
    const errors = await Promise.all(streams.map(errorOf));
    expect(errors.map((error) => error?.code)).toEqual(['NOT_FOUND', 'UNAUTHENTICATED', undefined]);
    expect(streams.map((stream) => statesIn(stream).includes('Hold CANCELLED'))).toEqual([
      false,
      false,
      true,
    ]);
  });

  test('limits the streams of one caller, frees those that close, and ends the rest at shutdown', async () => {
    const id = await waiting();
    const open = [];
    while (open.length < MAX_STREAMS_PER_CALLER) open.push(await follow(owner, id));
    await soon(() => open.every(({ events }) => events.length > 0)).toBe(true);
    expect((await (await follow(owner, id)).ended)[0].errors[0].message).toContain('which is the limit');

    await open.pop().close();
    await soon(async () => {
      const stream = await follow(owner, id);
      await soon(() => stream.events.length).toBeGreaterThan(0);
      return stream.events[0].errors;
    }).toBeUndefined();

    await app.endStreams();
    for (const stream of open) expect(await errorOf(stream)).toMatchObject({ retryable: true });
  });
});

test('an agent sleeps while the workflow that is its tool waits, and then repeats nothing', async () => {
  const answers = [
    { calls: [{ name: 'notify' }, { name: 'refund', input: { order: 7, shop: 'theirs' } }] },
    { fault: 400 },
    { text: 'Refunded' },
  ];
  const model = await startLoopbackModel({ protocol: 'openai', script: () => answers.shift() });
  onTestFinished(() => model.stop());
  await owner(
    `mutation ($type: ConnectionType!, $fields: [ConnectionFieldInput!]!) {
      createConnection(name: "Model", type: $type, hosts: [], fields: $fields) { id }
    }`,
    model.connection,
  );
  const released = deferred();
  const bank = await serve(() => released.promise.then(() => Response.json({ refunded: true })));
  const chat = await serve(() => Response.json({}));
  const refund = build([
    add('workflow_trigger', 'Called'),
    add(
      'http_request',
      'Bank',
      { url: `${bank.url}/{{ $json.shop }}/{{ $json.order }}` },
      { after: 'Called' },
    ),
  ]);
  const tool = {
    name: 'refund',
    workflow: await createWorkflow(owner, refund, { active: true }),
    parameters: [{ name: 'order', type: 'number' }],
    values: [{ name: 'shop', value: 'ours' }],
  };
  const tools = { workflowTools: [tool], httpTools: [{ name: 'notify', method: 'POST', url: chat.url }] };
  const document = chain([
    'ai_agent',
    'Agent',
    { connection: 'Model', model: 'small', prompt: 'Refund 7', ...tools },
  ]);
  const id = await startRun(owner, await createWorkflow(owner, document, { active: true }));
  await soon(async () => (await app.sql('select asleep from runs where id = $1', [id])).rows[0].asleep).toBe(
    true,
  );
  released.resolve();

  expect((await outcomeOf(id)).status).toBe('FAILED');
  expect((await start(`retryRun(id: "${id}")`)).items).toEqual([{ output: 'Refunded' }]);
  expect([chat.requests.length, bank.requests.map(({ url }) => url)]).toEqual([1, ['/ours/7']]);
  expect(model.requests.map(({ messages }) => messages.at(-1).text)).toEqual([
    'Refund 7',
    '[{"refunded":true}]',
    '[{"refunded":true}]',
  ]);
  expect((await owner('{ tokenUsage { model requests inputTokens } }')).tokenUsage).toEqual([
    { model: 'small', requests: 2, inputTokens: 200 },
  ]);
});

test("an agent's retries repeat no tool when its step is replayed, or its run retried", async () => {
  const pay = { calls: [{ name: 'pay' }] };
  const answers = [pay, { fault: 400 }, { calls: [{ name: 'wait' }] }, pay, { text: '' }, { text: 'Paid' }];
  const model = await startLoopbackModel({ protocol: 'openai', script: () => answers.shift() });
  onTestFinished(() => model.stop());
  await owner(
    `mutation ($type: ConnectionType!, $fields: [ConnectionFieldInput!]!) {
      createConnection(name: "Retried model", type: $type, hosts: [], fields: $fields) { id }
    }`,
    model.connection,
  );
  const bank = await serve(() => Response.json({}));
  const called = await createWorkflow(owner, build([add('workflow_trigger', 'Called')]), { active: true });
  const tools = {
    workflowTools: [{ name: 'wait', workflow: called }],
    httpTools: [{ name: 'pay', method: 'POST', url: bank.url }],
  };
  const document = chain([
    'ai_agent',
    'Agent',
    { connection: 'Retried model', model: 'm', prompt: 'Go', ...tools },
  ]);
  document.nodes[1].settings = { retries: 1, retryDelaySeconds: 0 };
  const id = await startRun(owner, await createWorkflow(owner, document, { active: true }));

  expect((await outcomeOf(id)).status).toBe('FAILED');
  expect((await start(`retryRun(id: "${id}")`)).items).toEqual([{ output: 'Paid' }]);
  expect([bank.requests.length, model.requests.length]).toEqual([2, 6]);
});
