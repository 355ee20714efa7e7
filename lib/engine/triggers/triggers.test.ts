import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { createWorkflow, startRun, startTestApp } from '@/graphql/testing/app';
import { newId } from '@/lib/base/ids';
import { MAX_WEBHOOK_BODY_BYTES } from '@/lib/base/limits';
import { catalogue } from '@/lib/catalogue/catalogue';
import { importNode } from '@/lib/features/n8n/testing/build';
import { connectDatabase } from '@/lib/platform/db/client';
import { createLogger } from '@/lib/platform/log';
import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { CLIENT_ADDRESS_HEADER } from '@/lib/server/auth/client-address';
import { frontDoor } from '@/lib/server/front-door';
import { emptyDocument } from '@/lib/workflow/document';
import { applyEdits } from '@/lib/workflow/edits/apply-edits';
import { add } from '@/lib/workflow/testing/build';
import { deferred } from '../run/deferred';
import { eventually } from '../testing/stored-runs';
import { fireDueSchedules } from './schedules';

const DAY = 86_400_000;
const FAILS = ['code', { code: 'throw new Error("Out of stock")' }];

let app;
let api;
let server;

beforeAll(async () => {
  app = await startTestApp({ FLOWGRID_OPEN_SIGNUP: '1' });
  api = await app.signUp();
  server = createServer(frontDoor(app.config, false, app.webhook));
  await once(server.listen(0, '127.0.0.1'), 'listening');
});
afterAll(async () => {
  server.close().closeAllConnections();
  await app.stop();
});

/** Each `[type, params]` in a straight line, with the ids and names n0, n1 and so on. */
const line = (steps, name = 'Orders') =>
  applyEdits(
    catalogue,
    emptyDocument(name),
    steps.map(([type, params], n) =>
      add(type, `n${n}`, params, { id: `n${n}`, ...(n > 0 && { after: `n${n - 1}` }) }),
    ),
  ).document;

const activate = (steps, as = api, name?) => createWorkflow(as, line(steps, name), { active: true });
const send = (path, init = {}) =>
  fetch(`http://127.0.0.1:${server.address().port}${path}`, { method: 'POST', ...init });
const json = (body, headers = {}) => ({ body, headers: { 'content-type': 'application/json', ...headers } });
const change = (mutation, id, as = api) =>
  as(`mutation { ${mutation}(id: "${id}") ${mutation === 'deleteWorkflow' ? '' : '{ id }'} }`);
const runsOf = async (id) =>
  (await app.sql('select * from runs where workflow_id = $1 order by started_at', [id])).rows;
const statusesOf = async (id) => (await runsOf(id)).map(({ status }) => status);
const triggerOf = async (id, as = api) =>
  (await as(`{ workflow(id: "${id}") { triggers { url nextAt waitingSince lastMiss { count outcome } } } }`))
    .workflow.triggers[0];

async function replaceVersion(id, steps) {
  await api(
    `mutation ($document: WorkflowDocument!) { saveWorkflow(id: "${id}", baseRevision: 1, document: $document) { id } }`,
    { document: line(steps) },
  );
  await change('activateWorkflow', id);
}

describe('a webhook', () => {
  test('activated twice gives one committed run, from another site, with none of the caller’s sign-in', async () => {
    const id = await activate([['webhook', { path: '/orders/:id', method: 'ANY' }]]);
    await change('activateWorkflow', id);
    const headers = {
      cookie: 'session=1',
      authorization: 'Bearer 1',
      origin: 'https://shop.test',
      'sec-fetch-site': 'cross-site',
    };
    const response = await send('/webhook/orders/a%20b?tag=1&tag=2', {
      method: 'PUT',
      ...json('{"n":1}', headers),
    });
    const [run, ...more] = await runsOf(id);
    expect([response.status, await response.json(), more]).toEqual([202, { runId: run.id }, []]);
    expect(run).toMatchObject({ trigger: 'WEBHOOK', channel: null, version: 1 });
    const item = run.input[0].json;
    expect(item).toMatchObject({
      method: 'PUT',
      params: { id: 'a b' },
      query: { tag: ['1', '2'] },
      body: { n: 1 },
    });
    expect(item.headers.origin).toBe('https://shop.test');
    expect([item.headers.cookie, item.headers.authorization]).toEqual([undefined, undefined]);
    expect((await triggerOf(id)).url).toBe('http://localhost:3000/webhook/orders/:id');
  });

  test('refuses what it cannot take, starts no run for it, and stops with its workflow', async () => {
    const id = await activate([['webhook', { path: 'strict', allowedOrigins: 'https://shop.test' }]]);
    const tooLarge = new Blob([new Uint8Array(MAX_WEBHOOK_BODY_BYTES + 1)], { type: 'text/plain' });
    const preflight = (origin) =>
      send('/webhook/strict', {
        method: 'OPTIONS',
        headers: { origin, 'access-control-request-method': 'POST' },
      });
    expect((await send('/webhook/strict', { body: tooLarge })).status).toBe(413);
    expect(
      (
        await send('/webhook/strict', {
          headers: { 'content-type': 'text/plain' },
          body: tooLarge.stream(),
          duplex: 'half',
        })
      ).status,
    ).toBe(413);
    expect((await send('/webhook/strict', json('{'))).status).toBe(400);
    expect((await send('/webhook/strict%00')).status).toBe(400);
    expect((await send('/webhook/strict', { method: 'GET' })).headers.get('allow')).toBe('POST');
    expect((await preflight('https://shop.test')).headers.get('access-control-allow-origin')).toBe(
      'https://shop.test',
    );
    expect((await preflight('https://other.test')).headers.get('access-control-allow-origin')).toBe(null);
    await change('deactivateWorkflow', id);
    expect((await send('/webhook/strict')).status).toBe(404);
    expect(await runsOf(id)).toEqual([]);
  });

  test('stops an address that guesses, and not its rightful callers', async () => {
    async function guarded(name, token) {
      await api(
        `mutation { createConnection(name: "${name}", type: bearer, hosts: [], fields: [{ name: "token", value: "${token}" }]) { id } }`,
      );
      await activate([['webhook', { path: name, authentication: 'header', keyConnection: name }]]);
    }
    // With no front door, the test can name the address.
    const direct = createServer(app.webhook).listen(0, '127.0.0.1');
    onTestFinished(() => direct.close().closeAllConnections());
    await once(direct, 'listening');
    const call = (path, address, token?) =>
      fetch(`http://127.0.0.1:${direct.address().port}/webhook/${path}`, {
        method: 'POST',
        headers: { [CLIENT_ADDRESS_HEADER]: address, ...(token && { authorization: `Bearer ${token}` }) },
      });
    const statusOf = async (...request) => (await call(...request)).status;
    const long = 'too-long-for-anyone-to-guess';
    await guarded('short', 'letmein');
    await guarded('long', long);
    for (const path of ['short', 'long']) {
      expect(await statusOf(path, '2001:db8::1')).toBe(401);
      const guesses = Array.from({ length: 33 }, (_, n) => statusOf(path, `2001:db8::${n}`, `guess-${n}`));
      expect((await Promise.all(guesses)).sort()).toEqual([...Array(30).fill(401), 429, 429, 429]);
    }
    const lucky = await call('short', '2001:db8::1', 'letmein');
    expect([lucky.status, lucky.headers.get('retry-after')]).toEqual([429, expect.stringMatching(/^\d+$/)]);
    expect([
      await statusOf('short', '192.0.2.1', 'letmein'),
      await statusOf('long', '2001:db8::1'),
      await statusOf('long', '2001:db8::1', long),
    ]).toEqual([202, 401, 202]);
  });

  test('answers 429 past its limit, which callers who fail its authentication do not use up', async () => {
    await api(
      'mutation { createConnection(name: "rated", type: bearer, hosts: [], fields: [{ name: "token", value: "right-token" }]) { id } }',
    );
    const params = { path: 'rated', authentication: 'header', keyConnection: 'rated', requestsPerMinute: 2 };
    const id = await activate([['webhook', params]]);
    const call = (token) => send('/webhook/rated', { headers: { authorization: `Bearer ${token}` } });
    const statuses = [];
    for (const token of ['a', 'b', 'c', 'right-token', 'right-token'])
      statuses.push((await call(token)).status);
    expect(statuses).toEqual([401, 401, 401, 202, 202]);
    const refused = await call('right-token');
    expect([refused.status, (await refused.json()).error]).toEqual([
      429,
      expect.stringContaining('is 2 a minute'),
    ]);
    expect(refused.headers.get('retry-after')).toMatch(/^[1-6]?\d$/);
    expect(await runsOf(id)).toHaveLength(2);
  });

  test('with several methods has an output for each, and takes only the callers that it lists', async () => {
    const methods = [{ method: 'GET' }, { method: 'PUT' }];
    const params = { method: 'SEVERAL', methods, respond: 'last_node', refuseBots: true };
    const { document } = applyEdits(
      catalogue,
      line([['webhook', { ...params, path: 'several', allowedAddresses: '::1, 127.0.0.0/8' }]]),
      [add('code', 'Put', { code: 'return [{ put: true }]' }, { after: 'n0', output: 'PUT' })],
    );
    await createWorkflow(api, document, { active: true });
    await activate([['webhook', { path: 'elsewhere', allowedAddresses: '10.0.0.1' }]]);
    const as = (method, agent = 'Mozilla/5.0 (X11; Linux x86_64; rv:130.0) Gecko/20100101 Firefox/130.0') =>
      send('/webhook/several', { method, headers: { 'user-agent': agent } });
    expect(await (await as('PUT')).json()).toEqual([{ put: true }]);
    expect(await (await as('GET')).json()).toMatchObject([{ method: 'GET' }]);
    expect((await as('POST')).headers.get('allow')).toBe('GET, PUT');
    expect((await as('PUT', 'Googlebot/2.1')).status).toBe(403);
    expect(
      (await send('/webhook/elsewhere', { headers: { [CLIENT_ADDRESS_HEADER]: '10.0.0.1' } })).status,
    ).toBe(403);
  });

  const XML = '<Order No="7"><Line>a</Line><Line>b</Line></Order>';
  test.each([
    [{}, [200, 'application/json', '{"message":"Workflow was started"}']],
    [
      { options: { responseData: 'ok', responseCode: { values: { responseCode: 201 } } } },
      [201, 'text/html; charset=utf-8', 'ok'],
    ],
    [
      { responseMode: 'lastNode', options: { responsePropertyName: 'body' } },
      [200, 'application/json', '{"order":{"$":{"No":"7"},"line":["a","b"]}}'],
    ],
    [
      {
        responseMode: 'lastNode',
        options: { responsePropertyName: 'query.a.b', responseContentType: 'text/csv' },
      },
      [200, 'text/csv', '1'],
    ],
    [
      {
        responseMode: 'lastNode',
        responseData: 'firstEntryBinary',
        responseBinaryPropertyName: 'raw',
        options: { rawBody: true, binaryPropertyName: 'raw' },
      },
      [200, 'text/xml', XML],
    ],
    [
      { responseMode: 'lastNode', options: { responsePropertyName: 'gone' } },
      [500, 'application/json', expect.stringContaining("no field 'gone'")],
    ],
  ])('from n8n with %j answers %j', async (parameters, answer) => {
    const path = newId();
    const { params, problems } = importNode('webhook', 2, { path, httpMethod: 'POST', ...parameters });
    expect(problems).toEqual([]);
    await activate([['webhook', params]]);
    const headers = { 'content-type': 'text/xml', 'content-encoding': 'gzip' };
    const response = await send(`/webhook/${path}?a[b]=1`, { body: gzipSync(XML), headers });
    expect([response.status, response.headers.get('content-type'), await response.text()]).toEqual(answer);
  });

  test('gives one run and one answer for an Idempotency-Key, however many send it at once', async () => {
    const id = await activate([
      ['webhook', { path: 'once', respond: 'last_node' }],
      ['code', { code: 'return [{ n: Math.random() }]' }],
    ]);
    const call = async (key) => (await send('/webhook/once', { headers: { 'idempotency-key': key } })).text();
    const answers = await Promise.all(Array.from({ length: 6 }, () => call('a')));
    expect(new Set([...answers, await call('a')]).size).toBe(1);
    expect(await runsOf(id)).toHaveLength(1);
    expect(JSON.parse(await call('b'))).toEqual([{ n: expect.any(Number) }]);
    expect(await runsOf(id)).toHaveLength(2);
  });

  test('keeps its path from a second workflow, which learns its name only in the same workspace', async () => {
    const first = await activate([['webhook', { path: 'taken/:id' }]], api, 'The first');
    const rival = [['webhook', { path: 'taken/new' }]];
    await expect(activate(rival)).rejects.toMatchObject({
      code: 'CONFLICT',
      message: expect.stringContaining("'The first'"),
    });
    const outsider = await app.signUp();
    await expect(activate(rival, outsider)).rejects.toThrow(
      /^A workflow in another workspace already answers/,
    );
    const foresee = 'query ($document: WorkflowDocument!) { webhookRefusal(document: $document) }';
    expect((await api(foresee, { document: line(rival) })).webhookRefusal).toContain("'The first'");
    await change('archiveWorkflow', first);
    const outcomes = await Promise.allSettled([activate(rival), activate(rival, outsider)]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });

  test('answers by a Respond node, in a sandbox, while the run goes on', async () => {
    const page = {
      respondWith: 'text',
      text: '<b>{{ $json.body }}</b>',
      contentType: 'text/html',
      status: 201,
      headers: [{ name: 'X-Shop', value: 'open' }],
    };
    const id = await activate([
      ['webhook', { path: 'page', respond: 'respond_node' }],
      ['respond', page],
      ['wait', { seconds: 3600 }],
    ]);
    const response = await send('/webhook/page', { body: 'hi' });
    expect([response.status, await response.text(), response.headers.get('x-shop')]).toEqual([
      201,
      '<b>hi</b>',
      'open',
    ]);
    expect(response.headers.get('content-security-policy')).toMatch(/^sandbox (?!.*same-origin)/);
    await eventually(() => statusesOf(id)).toEqual(['WAITING']);
  });

  test('keeps the answer with the Respond step that gave it, which still passes its items on', async () => {
    const headers = [{ name: 'X-Api-Key', value: 'typed-in' }];
    const steps = [
      ['webhook', { path: 'kept', respond: 'respond_node' }],
      ['respond', { respondWith: 'json', json: '{ "ok": true }', status: 201, headers }],
      ['respond', { status: 500 }],
    ];
    const id = await activate(steps);
    const live = await send('/webhook/kept', { body: 'hi' });
    const start = async (mutation, more = '') =>
      (
        await api(
          `mutation ($document: WorkflowDocument!) { run: ${mutation}(id: "${id}", document: $document ${more}) { id } }`,
          { document: line(steps) },
        )
      ).run.id;
    const read = async (runId) =>
      (
        await api(`{ run(id: "${runId}") {
          answer(step: 1) { status headers body size } later: answer(node: "n2") { status }
          steps(node: "n1") { outputCounts { port count } } } }`)
      ).run;

    for (const runId of [
      live.headers.get('x-flowgrid-run-id'),
      await start('testWorkflow'),
      await start('executeStep', 'node: "n1"'),
    ])
      await eventually(() => read(runId)).toEqual({
        answer: {
          status: 201,
          headers: { 'content-type': 'application/json', 'x-api-key': '[secret]' },
          body: { ok: true },
          size: 11,
        },
        later: null,
        steps: [{ outputCounts: [{ port: 'main', count: 1 }] }],
      });
  });

  test('sends a long answer whole, and shows only its size', async () => {
    await activate([
      ['webhook', { path: 'long-answer', respond: 'respond_node' }],
      ['respond', { respondWith: 'text', text: '{{ $json.body }}' }],
    ]);
    const body = 'a'.repeat(100_001);
    const response = await send('/webhook/long-answer', { body });
    expect(await response.text()).toBe(body);
    const runId = response.headers.get('x-flowgrid-run-id');
    const { run } = await api(`{ run(id: "${runId}") { answer(node: "n1") { body size } } }`);
    expect(run.answer).toEqual({ body: null, size: 100_001 });
  });

  test.each([
    ['inline', []],
    ['queued', [['wait', { seconds: 0 }]]],
  ])('answers with what a Filter kept, when the run is %s', async (path, before) => {
    await activate([
      ['webhook', { path, respond: 'last_node' }],
      ...before,
      ['code', { code: 'return [{ n: 1 }, { n: 2 }]' }],
      ['filter', { conditions: [{ left: '{{ $json.n }}', operator: 'equals', right: 2 }] }],
    ]);
    expect(await (await send(`/webhook/${path}`)).json()).toEqual([{ n: 2 }]);
  });

  test('passes wide integers and files through', async () => {
    await activate([['webhook', { path: 'echo', respond: 'last_node', firstItemOnly: true }]]);
    await activate([
      ['webhook', { path: 'file', respond: 'respond_node' }],
      ['respond', { respondWith: 'file' }],
    ]);
    expect(await (await send('/webhook/echo', json('[9007199254740993]'))).text()).toContain(
      '"body":[9007199254740993]',
    );
    const body = new Uint8Array([0xff, 0, 1]);
    expect(new Uint8Array(await (await send('/webhook/file', { body })).arrayBuffer())).toEqual(body);
  });

  test.each([
    ['slow', ['wait', { seconds: 3600 }], 1, 504, 'no answer within 1 second'],
    ['broken', FAILS, 60, 500, 'run failed'],
  ])('that is %s says so, and gives the run’s id', async (path, step, timeoutSeconds, status, words) => {
    const id = await activate([
      ['webhook', { path, respond: 'respond_node', timeoutSeconds }],
      step,
      ['respond', {}],
    ]);
    const response = await send(`/webhook/${path}`);
    expect([response.status, await response.json()]).toEqual([
      status,
      { error: expect.stringContaining(words), runId: (await runsOf(id))[0].id },
    ]);
  });

  const KEY = 'correct-horse';
  const BODY = '{"echo":"correct-horse"}';
  const sign = (key, encoding) => createHmac('sha256', key).update(BODY).digest(encoding);
  test.each([
    ['key', 'header', 'api_key', { name: 'X-Key', key: KEY }, (key) => ({ 'x-key': key })],
    ['bearer', 'header', 'bearer', { token: KEY }, (key) => ({ authorization: `bearer ${key}` })],
    [
      'basic',
      'basic',
      'basic',
      { username: 'shop', password: KEY },
      (key) => ({ authorization: `Basic ${btoa(`shop:${key}`)}` }),
    ],
    ['hex', 'hmac', 'bearer', { token: KEY }, (key) => ({ 'x-signature': `sha256=${sign(key, 'hex')}` })],
    ['base64', 'hmac', 'bearer', { token: KEY }, (key) => ({ 'x-signature': sign(key, 'base64') })],
  ])(
    'lets in only the right %s, and keeps it out of the run',
    async (name, authentication, type, values, proofOf) => {
      const fields = Object.entries(values).map(
        ([field, value]) => `{ name: "${field}", value: "${value}" }`,
      );
      await api(
        `mutation { createConnection(name: "${name}", type: ${type}, hosts: [], fields: [${fields}]) { id } }`,
      );
      const id = await activate([
        ['webhook', { path: name, authentication, keyConnection: name, basicConnection: name }],
      ]);
      const statusWith = async (headers) => (await send(`/webhook/${name}`, json(BODY, headers))).status;
      expect([
        await statusWith({}),
        await statusWith(proofOf('wrong')),
        await statusWith(proofOf(KEY)),
      ]).toEqual([401, 401, 202]);
      const runs = await runsOf(id);
      expect(runs).toHaveLength(1);
      for (const secret of [KEY, ...Object.values(proofOf(KEY))])
        expect(JSON.stringify(runs)).not.toContain(secret);
    },
  );

  test('is where a test starts, past a leftover Start, and on the request that was last caught', async () => {
    const wired = line([
      ['webhook', { path: 'again' }],
      ['no_op', {}],
    ]);
    const { document } = applyEdits(catalogue, wired, [add('manual_trigger', 'Start')]);
    const id = await createWorkflow(api, document);
    const mutate = (name, more = '') =>
      api(
        `mutation ($document: WorkflowDocument!) { ${name}(id: "${id}", document: $document${more}) { id } }`,
        { document },
      );
    async function outputOf(runId) {
      await eventually(async () => (await api(`{ run(id: "${runId}") { status } }`)).run.status).toBe(
        'SUCCEEDED',
      );
      return JSON.stringify(
        await app.sql(`select output from steps where run_id = '${runId}' and node_id = 'n1'`),
      );
    }
    await mutate('listenForTestEvent', ', nodeId: "n0"');
    await outputOf((await (await send(`/webhook-test/${id}/again`, json('{"order":"A-17"}'))).json()).runId);
    expect(await outputOf((await mutate('testWorkflow')).testWorkflow.id)).toContain('A-17');
  });

  test('has a test URL that runs the armed document, once and for a short time', async () => {
    const answering = (text) =>
      line([
        ['webhook', { path: 'try', respond: 'respond_node' }],
        ['respond', { respondWith: 'text', text }],
      ]);
    const id = await createWorkflow(api, answering('saved'));
    const arm = async () =>
      (
        await api(
          `mutation ($document: WorkflowDocument!) { listenForTestEvent(id: "${id}", document: $document, nodeId: "n0") { id } }`,
          { document: answering('armed') },
        )
      ).listenForTestEvent.id;
    const call = () => send(`/webhook-test/${id}/try`);
    expect((await call()).status).toBe(404);

    const listener = await arm();
    expect((await send('/webhook/try')).status).toBe(404);
    const responses = (await Promise.all([call(), call()])).sort((a, b) => a.status - b.status);
    expect([await responses[0].text(), responses[1].status]).toEqual(['armed', 404]);
    const [run] = await runsOf(id);
    expect(run.version).toBe(null);
    expect((await api(`{ testListener(id: "${listener}") { isListening runId } }`)).testListener).toEqual({
      isListening: false,
      runId: run.id,
    });

    await arm();
    await api(`mutation { stopListening(id: "${id}") }`);
    expect((await call()).status).toBe(404);
    await arm();
    await app.sql("update test_listeners set expires_at = now() - interval '1 second'");
    expect((await call()).status).toBe(404);
  });
});

describe('a schedule', () => {
  const everyTwoDays = (more = {}) => [
    ['schedule', { every: 2, unit: 'days', at: `${(new Date().getUTCHours() + 12) % 24}:00`, ...more }],
  ];
  const nextOf = async (id) => Date.parse((await triggerOf(id)).nextAt);
  const moveBack = (id, days) =>
    app.sql('update triggers set due_at = due_at - make_interval(hours => $2) where workflow_id = $1', [
      id,
      days * 24,
    ]);

  test('fires by itself, and follows a new active version', async () => {
    const steps = [['schedule', { mode: 'cron', cron: '* * * * * *' }]];
    const id = await activate(steps);
    await eventually(() => statusesOf(id)).toContain('SUCCEEDED');
    await replaceVersion(id, [...steps, ['set', { fields: [{ name: 'a', value: 1 }] }]]);
    await eventually(async () => (await runsOf(id)).at(-1)).toMatchObject({
      version: 2,
      trigger: 'SCHEDULE',
    });
    await change('deactivateWorkflow', id);
    const times = (await runsOf(id)).map(({ input }) => input[0].json.scheduledFor);
    expect(new Set(times).size).toBe(times.length);
  });

  test.each([
    ['catch_up', 'CAUGHT_UP', [2]],
    ['skip', 'SKIPPED', []],
  ])('set to %s carries on after downtime, and shows the miss', async (whenMissed, outcome, missed) => {
    const id = await activate(everyTwoDays({ whenMissed }));
    const next = await nextOf(id);
    await moveBack(id, 4);
    await eventually(async () => (await triggerOf(id)).lastMiss).toEqual({ count: 2, outcome });
    expect(await nextOf(id)).toBe(next);
    expect((await runsOf(id)).map(({ input }) => input[0].json.missed)).toEqual(missed);
    await change('deactivateWorkflow', id);
  });

  test('keeps its rhythm under a new version with the same times', async () => {
    const steps = [['schedule', { every: 59, unit: 'minutes' }]];
    const id = await activate(steps);
    const next = await nextOf(id);
    await replaceVersion(id, [...steps, FAILS]);
    expect(await nextOf(id)).toBe(next);
    await change('deactivateWorkflow', id);
  });

  test('fires once however many clocks find it due, and never after it is stopped', async () => {
    const id = await activate(everyTwoDays());
    const stopped = [];
    for (const mutation of ['deactivateWorkflow', 'archiveWorkflow', 'deleteWorkflow']) {
      stopped.push(await activate(everyTwoDays()));
      await change(mutation, stopped.at(-1));
    }
    const due = await nextOf(id);
    const log = createLogger('error');
    const queued = [];
    const engine = { catalogue, enqueue: async (_tx, run) => void queued.push(run.workflowId) };
    const pools = [1, 2, 3].map(() => connectDatabase(app.databaseUrl, log));
    // At the second time, the first one's run is still queued.
    for (const time of [due, due + 2 * DAY])
      await Promise.all(pools.map((db) => fireDueSchedules({ db, engine, log }, new Date(time))));
    await Promise.all(pools.map((db) => db.$client.end()));
    expect(queued).toEqual([id]);
    expect(await nextOf(id)).toBe(due + 4 * DAY);
    expect(Date.parse((await triggerOf(id)).waitingSince)).toBe(due + 2 * DAY);
  });

  async function comeDue(id) {
    const due = Date.now();
    await app.sql('update triggers set due_at = $2 where workflow_id = $1', [id, new Date(due)]);
    await eventually(() => nextOf(id)).toBeGreaterThan(due);
    return due;
  }
  /** A step whose requests are answered only once `finish` is called. */
  async function slowStep(isRefused = () => false) {
    const finished = deferred();
    const service = await startLoopbackServer(async () =>
      isRefused() ? new Response('', { status: 400 }) : finished.promise.then(() => Response.json({})),
    );
    onTestFinished(() => {
      finished.resolve();
      return service.close();
    });
    const reached = (count) => eventually(() => service.requests.length).toBe(count);
    return { step: ['http_request', { url: service.url }], finish: finished.resolve, reached };
  }
  const itemsOf = async (id) => (await runsOf(id)).map(({ input }) => input[0].json);
  const sleeps = (id) => eventually(async () => (await runsOf(id))[0].asleep).toBe(true);

  test('that was stored with no say on it waits for its last run, and counts further times', async () => {
    const { step, finish, reached } = await slowStep();
    const id = await activate([...everyTwoDays({ whenMissed: 'skip' }), step]);
    await app.sql(
      `update triggers set params = (params::jsonb - 'whenRunning')::json where workflow_id = $1`,
      [id],
    );
    await comeDue(id);
    await reached(1);
    const [waited] = [await comeDue(id), await comeDue(id), await comeDue(id)];
    await replaceVersion(id, [...everyTwoDays({ whenMissed: 'skip' }), step, ['no_op']]);
    expect(await statusesOf(id)).toEqual(['RUNNING']);
    expect(Date.parse((await triggerOf(id)).waitingSince)).toBe(waited);
    finish();
    await eventually(() => statusesOf(id)).toEqual(['SUCCEEDED', 'SUCCEEDED']);
    const [, item] = await itemsOf(id);
    expect([Date.parse(item.scheduledFor), item.missed]).toEqual([waited, 2]);
    expect(await triggerOf(id)).toMatchObject({
      waitingSince: null,
      lastMiss: { count: 2, outcome: 'WAITED' },
    });
  });

  test('waits for a workflow that its run called', async () => {
    const { step, finish, reached } = await slowStep();
    const workflow = await activate([['workflow_trigger'], step]);
    const id = await activate([...everyTwoDays(), ['call_workflow', { workflow }]]);
    await comeDue(id);
    await reached(1);
    await sleeps(id);
    await comeDue(id);
    expect(await statusesOf(id)).toEqual(['WAITING']);
    finish();
    await eventually(() => statusesOf(id)).toEqual(['SUCCEEDED', 'SUCCEEDED']);
    expect(await itemsOf(id)).toMatchObject([{ missed: 0 }, { missed: 0 }]);
  });

  test('waits for a retry of its run', async () => {
    let isRefused = true;
    const { step, reached } = await slowStep(() => isRefused);
    const id = await activate([...everyTwoDays(), step]);
    await comeDue(id);
    await eventually(() => statusesOf(id)).toEqual(['FAILED']);
    isRefused = false;
    await change('retryRun', (await runsOf(id))[0].id);
    await reached(2);
    await comeDue(id);
    expect(await statusesOf(id)).toEqual(['FAILED', 'RUNNING']);
    await change('deactivateWorkflow', id);
  });

  test('runs beside its last run if it is set to', async () => {
    const { step, reached } = await slowStep();
    const id = await activate([...everyTwoDays({ whenRunning: 'overlap' }), step]);
    await comeDue(id);
    await comeDue(id);
    await reached(2);
  });

  const ASKS = ['approval', { message: 'Go on?', approvers: [{ role: 'owner' }] }];
  test.each([
    ['a person', async () => ASKS],
    ['a date', async () => ['wait', { seconds: 3600 }]],
    [
      'a workflow that asks',
      async () => ['call_workflow', { workflow: await activate([['workflow_trigger'], ASKS]) }],
    ],
  ])('does not wait for a run that waits on %s', async (_what, step) => {
    const id = await activate([...everyTwoDays(), await step()]);
    await comeDue(id);
    await sleeps(id);
    await comeDue(id);
    await eventually(() => statusesOf(id)).toEqual(['WAITING', 'WAITING']);
  });

  test('and a webhook say so when the allowance is used up', async () => {
    const owner = await app.signUp();
    const id = await activate(everyTwoDays(), owner);
    await activate([['webhook', { path: 'metered' }]], owner);
    await owner('mutation { setRunAllowance(monthlyRuns: 0) { used } }');
    const response = await send('/webhook/metered');
    expect([response.status, (await response.json()).error]).toEqual([
      429,
      expect.stringContaining('allowance'),
    ]);
    await moveBack(id, 2);
    await eventually(async () => (await triggerOf(id, owner)).lastMiss).toEqual({
      count: 1,
      outcome: 'REFUSED',
    });
    expect(await runsOf(id)).toEqual([]);
  });
});

test('a failure trigger hears of the live runs that it watches, and never of a failure in a handler or what it calls', async () => {
  const owner = await app.signUp();
  const failing = [['manual_trigger'], FAILS];
  const [watched, other] = [await activate(failing, owner, 'Stock'), await activate(failing, owner)];
  const chosen = await activate(
    [['failure_trigger', { watch: 'chosen', workflows: [{ id: watched }] }]],
    owner,
  );
  const helper = await activate([['workflow_trigger'], FAILS], owner);
  const all = await activate([['failure_trigger'], ['call_workflow', { workflow: helper }]], owner);
  const elsewhere = await activate([['failure_trigger', { watch: 'chosen', workflows: [{ id: watched }] }]]);

  await owner(
    `mutation ($document: WorkflowDocument!) { testWorkflow(id: "${watched}", document: $document) { id } }`,
    { document: line(failing) },
  );
  await startRun(owner, other);
  const runId = await startRun(owner, watched);
  await eventually(() => statusesOf(watched)).toEqual(['FAILED', 'FAILED']);
  await eventually(() => statusesOf(all)).toEqual(['FAILED', 'FAILED']);
  await eventually(async () => (await app.sql('select from failure_notices')).rowCount).toBe(0);

  expect([(await runsOf(all)).length, (await runsOf(elsewhere)).length]).toEqual([2, 0]);
  expect((await runsOf(chosen)).map(({ input }) => input[0].json)).toMatchObject([
    {
      runId,
      workflow: { id: watched, name: 'Stock' },
      node: { name: 'n1' },
      error: expect.stringContaining('Out of stock'),
      url: `http://localhost:3000/runs/${runId}`,
    },
  ]);
});

test('a failure trigger cannot name its workflow by an expression, which would watch nothing', async () => {
  const watching = [['failure_trigger', { watch: 'chosen', workflows: [{ id: '{{ $vars.sync }}' }] }]];
  await expect(activate(watching)).rejects.toThrow('cannot use an expression');
});

test('a workflow with no manual trigger can be tested, but not run by hand', async () => {
  const steps = [['webhook', { path: 'by-hand' }]];
  const id = await activate(steps);
  const mutation = `mutation ($document: WorkflowDocument!, $input: JSON) { testWorkflow(id: "${id}", document: $document, input: $input) { id } }`;
  await api(mutation, { document: line(steps) });
  await api(mutation, { document: line(steps), input: { given: true } });
  expect((await runsOf(id)).map(({ input }) => input[0].json)).toMatchObject([
    { method: 'POST', body: {} },
    { given: true },
  ]);
  await expect(startRun(api, id)).rejects.toMatchObject({ code: 'CONFLICT' });
});
