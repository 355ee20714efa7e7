import { print } from 'graphql';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CONCERN_KEYS } from '@/lib/base/terms/attention';
import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { add, build, chain } from '@/lib/workflow/testing/build';
import { DismissConcern } from './operations/home';
import { createWorkflow, runStatus, startRun, startTestApp } from './testing/app';
import { toolsOf } from './testing/tools';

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

async function failWith(api, workflow, message) {
  const run = await startRun(api, workflow, { message });
  await expect.poll(() => runStatus(api, run), { timeout: 45_000 }).toBe('FAILED');
  return run;
}

const stops = chain([
  'code',
  'Halt',
  { code: 'if ($input.first().json.message) throw new Error($input.first().json.message); return items;' },
]);

test('the search of errors takes every character as text, whatever the errors hold', async () => {
  const api = await app.signUp();
  const workflow = await createWorkflow(api, stops, { active: true });
  const messages = ['Disk 100% full', 'No user_id in "C:\\u0000"', 'Disk 1000 userXid', 'Odd disk'];
  const runs = await Promise.all(messages.map((message) => failWith(api, workflow, message)));
  const odd = JSON.stringify({ nodeId: 'n', nodeName: 'Halt', message: 'Odd \0 \ud800 disk' });
  await app.sql('update runs set failure = $1 where id = $2', [odd, runs[3]]);
  const found = async (error) =>
    (await api('query ($error: String) { runs(error: $error) { items { id } } }', { error })).runs.items
      .map(({ id }) => runs.indexOf(id))
      .sort();

  expect(await found('100%')).toEqual([0]);
  expect(await found('user_id')).toEqual([1]);
  expect(await found('"C:\\u0000"')).toEqual([1]);
  expect(await found('DISK')).toEqual([0, 2, 3]);
  expect(await found('halt')).toEqual([0, 1, 2, 3]);
  expect(await found('nodeName')).toEqual([]);
});

test('Home counts live runs only, and tells a workflow that fails from one that has recovered', async () => {
  const api = await app.signUp();
  const workflow = await createWorkflow(api, stops, { active: true });
  const first = await failWith(api, workflow, 'First');
  const last = await failWith(api, workflow, 'Last');
  const { testWorkflow } = await api(
    'mutation ($id: ID!, $document: WorkflowDocument!) { testWorkflow(id: $id, document: $document) { id } }',
    { id: workflow, document: stops },
  );
  const isOver = (run) => expect.poll(() => runStatus(api, run), { timeout: 45_000 }).toBe('SUCCEEDED');
  await isOver(testWorkflow.id);
  await app.sql("update runs set started_at = '2020-01-02T00:00:00Z' where id = $1", [first]);
  const read = () =>
    api(`{
      runsOverTime(bounds: ["2020-01-01T00:00:00Z", "2020-01-02T00:00:00Z", "2020-01-03T00:00:00Z", "2100-01-01T00:00:00Z"]) {
        counts { status count }
      }
      attention { failing { failures hasRecovered lastFailure { id } } }
      tests: runs(isTest: true) { items { id } }
      live: runs(isTest: false, environment: "production") { items { id } }
      elsewhere: runs(environment: "staging") { items { id } }
    }`);

  const oneFailure = { counts: [{ status: 'FAILED', count: 1 }] };
  expect(await read()).toEqual({
    runsOverTime: [{ counts: [] }, oneFailure, oneFailure],
    attention: { failing: [{ failures: 1, hasRecovered: false, lastFailure: { id: last } }] },
    tests: { items: [testWorkflow] },
    live: { items: [{ id: last }, { id: first }] },
    elsewhere: { items: [] },
  });
  await isOver(await startRun(api, workflow, {}));
  expect((await read()).attention.failing).toMatchObject([{ hasRecovered: true }]);
  await expect(
    api('{ runsOverTime(bounds: ["2020-01-02T00:00:00Z", "2020-01-01T00:00:00Z"]) { end } }'),
  ).rejects.toThrow('later than');
});

test('Home tells each member what waits for them, and only owners of the allowance', async () => {
  const api = await app.signUp();
  const viewer = await app.invite(api, 'viewer');
  const asks = chain(['approval', 'Ask', { message: 'Go on?', approvers: [{ role: 'owner' }] }]);
  const workflow = await createWorkflow(api, asks, { active: true });
  await api('mutation { setRunAllowance(monthlyRuns: 5) { used } }');
  const runs = await Promise.all([1, 2, 3, 4].map(() => startRun(api, workflow)));
  for (const run of runs) await expect.poll(() => runStatus(api, run), { timeout: 45_000 }).toBe('WAITING');
  await api(`mutation { pauseRun(id: "${runs[0]}") { id } }`);
  const timed = await createWorkflow(api, build([add('schedule', 'Clock')]), { active: true });
  const miss = { count: 3, since: new Date().toISOString(), outcome: 'SKIPPED' };
  await app.sql('update triggers set last_miss = $1 where workflow_id = $2', [miss, timed]);

  const query =
    '{ attention { approvalsForMe pausedRuns isAllowanceNearlyUsed missed { nodeName miss { count } } } }';
  const shared = { pausedRuns: 1, missed: [{ nodeName: 'Clock', miss: { count: 3 } }] };
  expect((await api(query)).attention).toEqual({ ...shared, approvalsForMe: 4, isAllowanceNearlyUsed: true });
  expect((await viewer(query)).attention).toEqual({
    ...shared,
    approvalsForMe: 0,
    isAllowanceNearlyUsed: false,
  });
});

test('what is dismissed leaves Home for that person, until there is something new', async () => {
  const api = await app.signUp();
  const other = await app.invite(api, 'owner');
  const activate = (node) => createWorkflow(api, chain(node), { active: true });
  const failing = await activate(['wait', 'Hold', { operation: 'date', date: 'never' }]);
  const asking = await activate(['approval', 'Ask', { message: 'Go on?', approvers: [{ role: 'owner' }] }]);
  async function raiseOneOfEach() {
    const [failed, waiting] = [await startRun(api, failing), await startRun(api, asking)];
    await expect.poll(() => runStatus(api, failed), { timeout: 45_000 }).toBe('FAILED');
    await expect.poll(() => runStatus(api, waiting), { timeout: 45_000 }).toBe('WAITING');
    await api(`mutation { pauseRun(id: "${waiting}") { id } }`);
  }
  const read = async (as = api) =>
    (await as('{ attention { asOf failingCount approvalsForMe pausedRuns } }')).attention;
  const keys = [
    CONCERN_KEYS.failing({ workflowId: failing, environment: 'production' }),
    CONCERN_KEYS.approvals,
    CONCERN_KEYS.paused,
  ];
  const dismiss = (upTo?) => Promise.all(keys.map((key) => api(print(DismissConcern), { key, upTo })));

  await raiseOneOfEach();
  const { asOf, ...oneOfEach } = await read();
  expect(oneOfEach).toEqual({ failingCount: 1, approvalsForMe: 1, pausedRuns: 1 });
  await dismiss(asOf);
  expect(await read()).toMatchObject({ failingCount: 0, approvalsForMe: 0, pausedRuns: 0 });
  expect(await read(other)).toMatchObject(oneOfEach);
  expect(await api('{ waitingForMe approvals { items { environment } } }')).toEqual({
    waitingForMe: 1,
    approvals: { items: [{ environment: 'production' }] },
  });
  await dismiss();
  expect(await read()).toMatchObject(oneOfEach);

  // A tab that has not seen the news cannot dismiss it.
  await raiseOneOfEach();
  await dismiss(asOf);
  expect(await read()).toMatchObject({ failingCount: 1, approvalsForMe: 2, pausedRuns: 2 });
});

test('Home tells admins in which environment a connection failed its test', async () => {
  const api = await app.signUp();
  const editor = await app.invite(api, 'editor');
  await api('mutation { createEnvironment(name: "staging") { name } }');
  for (const environment of ['production', 'staging']) {
    const { createConnection } = await api(`mutation {
      createConnection(environment: "${environment}", name: "Shop", type: bearer, hosts: ["shop.test"], fields: [{ name: "token", value: "hush" }]) { id }
    }`);
    const check = { ok: environment === 'production' };
    await app.sql('update connections set last_check = $1 where id = $2', [check, createConnection.id]);
  }

  const query =
    '{ attention { brokenConnections where: brokenConnectionsByEnvironment { environment count } } }';
  expect((await api(query)).attention).toEqual({
    brokenConnections: 1,
    where: [{ environment: 'staging', count: 1 }],
  });
  expect((await editor(query)).attention).toEqual({ brokenConnections: 0, where: [] });
});

test("a step gives its shape, its pages and what can be pinned, only to the run's workspace", async () => {
  const code = "return Array.from({ length: 300 }, (_, n) => ({ n, 'long text': 'é'.repeat(5000) }));";
  const run = await startRun(
    owner,
    await createWorkflow(owner, chain(['code', 'Make', { code }]), { active: true }),
  );
  await succeeded(run);
  const read = async (api, field) => (await api(`{ run(id: "${run}") { found: ${field} } }`)).run.found;
  const shape = 'itemShape(step: 1) { fields { path types count } total }';
  const page = 'items(step: 1, offset: 298) { items { index json } nextOffset }';
  const pinnable = 'pinnableOutput(step: 1) { items leftOut }';

  expect(await read(owner, shape)).toEqual({
    total: 300,
    fields: [
      { path: ['n'], types: ['number'], count: 300 },
      { path: ['long text'], types: ['string'], count: 300 },
    ],
  });
  expect(await read(owner, page)).toMatchObject({
    items: [298, 299].map((n) => ({ index: n, json: { n } })),
    nextOffset: null,
  });
  expect(await read(owner, pinnable)).toMatchObject({ items: { main: { length: 209 } }, leftOut: 91 });
  await expect(read(owner, 'itemShape(step: 9) { total }')).rejects.toMatchObject({ code: 'NOT_FOUND' });

  // The step is in memory by now.
  const outsider = await app.signUp();
  for (const field of [shape, page, pinnable])
    await expect(read(outsider, field)).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

describe('a failed step', () => {
  const outcomeOf = async (document, input, api = owner) => {
    const runId = await startRun(api, await createWorkflow(api, document, { active: true }), input);
    return toolsOf(api)('fg_run_get', { runId, waitSeconds: 20 });
  };

  test('comes with its item, its parameters for that item, and the fields that the item had on its way', async () => {
    const { url } = await serve(
      (request) => new Response('No', { status: request.url === '/a' ? 200 : 404 }),
    );
    const call = {
      url: `${url}/{{ $json.sku }}`,
      headers: [
        { name: 'X-Mail', value: "{{ $('Start').item.json.customer.email.toUpperCase() }}" },
        { name: 'Authorization', value: 'Bearer {{ $json.sku }}' },
      ],
    };
    const code =
      'return $input.all().map(({ json }, pairedItem) => ({ json: { sku: json.sku }, pairedItem }));';
    const input = ['a', 'b'].map((sku) => ({ sku, customer: { email: `${sku}@example.test` } }));
    const document = chain(['code', 'Trim', { code }], ['http_request', 'Call', call]);
    expect((await outcomeOf(document, input)).failedStep).toEqual({
      node: 'Call',
      type: 'http_request',
      error: expect.stringContaining('404'),
      itemIndex: 1,
      item: { sku: 'b' },
      params: expect.objectContaining({
        url: `${url}/b`,
        headers: [
          { name: 'X-Mail', value: 'B@EXAMPLE.TEST' },
          { name: 'Authorization', value: '[secret]' },
        ],
      }),
      expressions: {
        url: call.url,
        'headers.0.value': call.headers[0].value,
        'headers.1.value': call.headers[1].value,
      },
      from: { node: 'Trim', fields: ['sku'] },
      earlier: [{ node: 'Start', fields: ['customer.email'] }],
    });
  });

  test('keeps a long error whole beside a large item', async () => {
    const message = 'Out of stock. '.repeat(60).trim();
    const item = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`field${n}`, 'x'.repeat(200)]));
    const outcome = await outcomeOf(chain(['stop_and_error', 'Stop', { message }]), item);
    expect(outcome.failedStep).toMatchObject({
      error: message,
      type: 'stop_and_error',
      from: { node: 'Start' },
    });
    expect(outcome.failedStep.item).toHaveProperty('field0');
    expect(outcome.steps[0].node).toBe('Start');
  });

  test('shows no value that is secret, hidden from the reader, or not what the run had', async () => {
    const member = await app.signUp();
    const secret = 'throwaway7value';
    const setRegion = (value) => member(`mutation { setVariable(name: "REGION", value: "${value}") { id } }`);
    await member(`mutation { createSecret(name: "KEY", value: "${secret}", hosts: []) { id } }`);
    await setRegion('north');
    const fields = ['$json.text.toUpperCase()', '$vars.REGION', 'JSON.parse($json.sku + 1 + "x")'].map(
      (code, n) => ({
        name: `f${n}`,
        value: `{{ ${code} }}`,
      }),
    );
    const { id, failedStep } = await outcomeOf(chain(['set', 'Set', { fields }]), { text: secret }, member);
    expect(failedStep).toMatchObject({
      param: 'fields.2.value',
      item: { text: '[secret]' },
      params: { fields: [{ value: '[SECRET]' }, { value: 'north' }, fields[2]] },
      unresolved: ['fields.2.value'],
    });

    const paramsFor = async (api) =>
      (await api(`{ run(id: "${id}") { failedStep { item params { values } } } }`)).run.failedStep.params;
    expect(await paramsFor(await app.createKey(member, ['runs:read']))).toBeNull();
    expect((await paramsFor(await app.invite(member, 'viewer'))).values.fields[1]).toEqual(fields[1]);
    await expect(paramsFor(owner)).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await setRegion('south');
    expect((await paramsFor(member)).values.fields[1]).toEqual(fields[1]);
  });
});

describe('a search', () => {
  const SECRET = 'throwaway7value';
  const SHAPED = `ghp_${'made7up'.padEnd(36, 'x')}`;
  const keepSecret = (api) =>
    api(`mutation { createSecret(name: "KEY", value: "${SECRET}", hosts: []) { id } }`);

  test('inside workflows finds types, parameters, code and called workflows, and says which version has them', async () => {
    const member = await app.signUp();
    const search = (input) => toolsOf(member)('fg_workflows_search', input);
    const matchesOf = async (uses) => (await search({ uses })).workflows.flatMap(({ matches }) => matches);
    const calling = (host) =>
      chain(
        ['http_request', 'Get', { url: `https://${host}/a_(1)` }],
        ['code', 'Sum', { code: 'return tally();' }],
      );
    const id = await createWorkflow(member, calling('old.example.test'), { active: true });
    const called = await createWorkflow(member, build([], 'Weigh parcels'));
    await createWorkflow(member, chain(['call_workflow', 'Ask', { workflow: called }]));
    const get = { node: 'Get', param: 'url', excerpt: 'https://old.example.test/a_(1)' };
    expect(await matchesOf('OLD.example.test/a_(')).toEqual([get]);

    const { document } = (await member(`{ workflow(id: "${id}") { saved { document } } }`)).workflow.saved;
    document.nodes[1].params.url = 'https://new.example.test/';
    await member(
      `mutation ($document: WorkflowDocument!) { saveWorkflow(id: "${id}", document: $document, baseRevision: 1) { id } }`,
      { document },
    );
    expect(await matchesOf('old.example.test')).toEqual([{ ...get, onlyIn: 'v1 (active in production)' }]);
    expect(await matchesOf('new.example.test')).toMatchObject([{ onlyIn: 'v2 (newest, not active)' }]);
    expect(await matchesOf('tally')).toEqual([{ node: 'Sum', param: 'code', excerpt: 'return tally();' }]);
    expect(await matchesOf('weigh parcels')).toMatchObject([
      { node: 'Ask', excerpt: `Weigh parcels (${called})` },
    ]);
    expect(await matchesOf('call_workflow')).toContainEqual(
      expect.objectContaining({ node: 'Ask', param: null }),
    );

    expect(await search({ query: 'tally' })).toMatchObject({
      total: 0,
      workflows: [],
      usingTotal: 1,
      using: [{ id }],
    });
    expect((await search({ uses: 'nowhere' })).note).toMatch(/^Of \d+ workflows, none uses 'nowhere'/);
  });

  test('inside workflows finds no part of a secret, though it entered the vault after the last search', async () => {
    const member = await app.signUp();
    const totalOf = async (uses) =>
      (await member(`{ workflows(uses: "${uses}") { total } }`)).workflows.total;
    const call = {
      url: 'https://a.test/?api_key=in7url',
      headers: [{ name: 'Authorization', value: 'in7header' }],
    };
    const code = `return ['${SECRET}', '${SHAPED}'];`;
    await createWorkflow(member, chain(['http_request', 'Get', call], ['code', 'Code', { code }]));
    expect(await totalOf('throwaway7')).toBe(1);
    await keepSecret(member);
    for (const part of ['throwaway7', 'ghp_made7', 'key=in', 'in7header', '[secret]'])
      expect(await totalOf(part), part).toBe(0);
    const { workflows } = await toolsOf(member)('fg_workflows_search', { uses: "return ['" });
    expect(workflows[0].matches[0].excerpt).toBe("return ['[secret]', '[secret]'];");
  });

  test("gives each node's type on the page that has its name", async () => {
    const steps = Array.from({ length: 30 }, (_, n) => [
      n % 3 ? 'set' : 'code',
      `${n % 3 ? 'set' : 'code'} ${n} ${'x'.repeat(60)}`,
    ]);
    const workflowId = await createWorkflow(owner, chain(...steps));
    const { nextOffset } = await toolsOf(owner)('fg_workflow_get', { workflowId });
    const { nodes, types } = await toolsOf(owner)('fg_workflow_get', { workflowId, offset: nextOffset });
    expect(types).toEqual(nodes.map((name) => name.split(' ')[0]));
    expect(types.length).toBeGreaterThan(3);
  });

  test('of runs finds numbers, escaped text and what a packed step added, but no secret and no name', async () => {
    const member = await app.signUp();
    await keepSecret(member);
    const fields = [{ name: 'label', value: 'L-{{ $json.n }}-end' }];
    const workflowId = await createWorkflow(member, chain(['set', 'Label', { fields }]), { active: true });
    const list = (input) => toolsOf(member)('fg_runs_list', { workflowId, ...input });
    const inputs = [
      {
        n: id,
        who: { name: 'Zoë "Z" \\ 100%\n' },
        text: `a ${SECRET} b`,
        other: SHAPED,
        password: 'typed7in',
        credentials: { pass: 'typed7too' },
      },
      Array.from({ length: 300 }, (_, n) => ({ n, filler: 'y'.repeat(50) })),
    ];
    const [odd, packed] = await Promise.all(inputs.map((input) => startRun(member, workflowId, input)));
    for (const runId of [odd, packed]) await toolsOf(member)('fg_run_get', { runId, waitSeconds: 20 });

    const found = async (contains) =>
      (await list({ contains })).runs.map((run) => [run.id, run.match.node, run.match.field]);
    expect(await found(String(id))).toEqual([[odd, 'Start', 'n']]);
    expect(await found('ZOË "z" \\ 100%')).toEqual([[odd, 'Start', 'who.name']]);
    expect(await found('L-299-end')).toEqual([[packed, 'Label', 'label']]);
    for (const part of ['throwaway7', 'ghp_made7', 'typed7', '[secret]', 'filler', 'source', 'L-%'])
      expect(await found(part), part).toEqual([]);
    expect(await list({ contains: 'absent' })).toEqual({
      runs: [],
      searched: { runs: 2, backTo: expect.any(String) },
      note: expect.stringMatching(
        /^'absent' is in no value of the 2 runs searched of this workflow.*no older run/,
      ),
    });
    expect((await list({ status: 'FAILED' })).note).toMatch(
      /^No runs of this workflow with the status FAILED.*SUCCEEDED/,
    );
  });

  test('of runs reaches every match once by its offsets, and names a run that it could not read whole', async () => {
    const member = await app.signUp();
    const workflowId = await createWorkflow(member, build());
    await app.sql(
      `insert into runs (id, workspace_id, workflow_id, version, environment, trigger_node_id, input, status, started_at)
       select 'seeded' || n, workspace_id, id, 1, 'production', 'start',
         json_build_array(json_build_object('json', json_build_object('tag', case when n % 25 = 0 then 'wanted' end))),
         'SUCCEEDED', date_trunc('hour', now()) - interval '1 second' * (n / 7)
       from workflows, generate_series(1, 600) n where id = $1`,
      [workflowId],
    );
    await app.sql(
      `insert into steps (workspace_id, run_id, number, node_id, node_name, node_type, status, input, output, input_counts, output_counts, started_at)
       select workspace_id, id, n, 'n', 'Round', 'set', 'SUCCEEDED', '{}', ('{"main":[{"json":{"round":"r' || n || '."}}]}')::json, '{}', '{}', now()
       from runs, generate_series(0, 5001) n where id = 'seeded1'`,
    );
    const list = (input) => toolsOf(member)('fg_runs_list', { workflowId, ...input });
    const ids = [];
    for (let offset = 0; offset !== undefined; ) {
      const page = await list({ contains: 'wanted', offset });
      ids.push(...page.runs.map((run) => run.id));
      offset = page.nextOffset;
    }
    expect(ids).toEqual(Array.from({ length: 24 }, (_, n) => `seeded${25 * (n + 1)}`));
    expect((await list({ contains: 'r4999.' })).runs).toMatchObject([
      { id: 'seeded1', match: { node: 'Round' } },
    ]);
    expect((await list({ contains: 'r5001.' })).note).toContain('Too large to search whole: seeded1.');
  });
});
