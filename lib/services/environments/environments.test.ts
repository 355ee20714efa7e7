import { once } from 'node:events';
import { createServer } from 'node:http';
import { print } from 'graphql';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { createWorkflow, runStatus, startTestApp } from '@/graphql/testing/app';
import { MAX_ENVIRONMENTS } from '@/lib/base/terms/environments';
import { catalogue } from '@/lib/catalogue/catalogue';
import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { frontDoor } from '@/lib/server/front-door';
import { emptyDocument } from '@/lib/workflow/document';
import { applyEdits } from '@/lib/workflow/edits/apply-edits';
import { add, build, chain } from '@/lib/workflow/testing/build';
import { proposeActivate, proposeDeactivate } from '@/webmcp/proposals/stored';

let app;
let owner;
let editor;
let server;

const call = async (operation, fields = '{ id }', as = owner, document?) =>
  Object.values(
    await as(`mutation ${document ? '($document: WorkflowDocument!)' : ''} { ${operation} ${fields} }`, {
      document,
    }),
  )[0];
const addEnvironment = (name, as = owner) => call(`createEnvironment(name: "${name}")`, '{ name }', as);
const activate = (id, environment, more = '') =>
  call(`activateWorkflow(id: "${id}", environment: "${environment}" ${more})`);
const read = async (id, fields) => (await owner(`{ workflow(id: "${id}") { ${fields} } }`)).workflow;
const versionsOf = async (id) =>
  Object.fromEntries(
    (await read(id, 'activations { environment version }')).activations.map((each) => [
      each.environment,
      each.version,
    ]),
  );
const giving = (value) => ['set', 'Result', { fields: [{ name: 'value', value }] }];
const query = (operation, variables) => owner(print(operation), variables);

async function save(id, document) {
  const { revision } = await read(id, 'revision');
  await call(
    `saveWorkflow(id: "${id}", baseRevision: ${revision}, document: $document)`,
    '{ id }',
    owner,
    document,
  );
}

async function activeIn(environment, document) {
  const id = await createWorkflow(owner, document);
  await activate(id, environment);
  return id;
}

async function outputOf(runId) {
  await expect.poll(() => runStatus(owner, runId), { timeout: 30_000 }).toBe('SUCCEEDED');
  const { run } = await owner(`{ run(id: "${runId}") { items(step: 1) { items { json } } } }`);
  return run.items.items[0].json;
}

beforeAll(async () => {
  app = await startTestApp({ FLOWGRID_OPEN_SIGNUP: '1' });
  owner = await app.signUp();
  editor = await app.invite(owner, 'editor');
  server = createServer(frontDoor(app.config, false, app.webhook));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  await addEnvironment('staging');
  await addEnvironment('guarded');
  await call('setEnvironmentApproval(name: "guarded", required: true)', '{ name }');
  for (const environment of ['production', 'staging'])
    await call(`setVariable(environment: "${environment}", name: "WHERE", value: "${environment}")`);
});
afterAll(async () => {
  server.close().closeAllConnections();
  await app.stop();
});

describe('an environment', () => {
  const hook = (path, value) =>
    build([
      add('webhook', 'Hook', { path, respond: 'last_node' }, { id: 'hook' }),
      add(...giving(value), { after: 'Hook' }),
    ]);
  const send = (path) => fetch(`http://127.0.0.1:${server.address().port}${path}`, { method: 'POST' });
  const answerAt = async (path) => (await send(path)).text();

  test('has its own version, variables and webhook URL', async () => {
    const id = await activeIn('production', hook('orders', 'one {{ $vars.WHERE }}'));
    expect((await send('/webhook/@staging/orders')).status).toBe(404);
    await save(id, hook('orders', 'two {{ $vars.WHERE }}'));
    await activate(id, 'staging');
    expect(await answerAt('/webhook/orders')).toContain('one production');
    expect(await answerAt('/webhook/@staging/orders')).toContain('two staging');
    expect((await read(id, 'triggers(environment: "staging") { url }')).triggers).toEqual([
      { url: 'http://localhost:3000/webhook/@staging/orders' },
    ]);

    expect(await call(`deactivateWorkflow(id: "${id}")`, '{ status }')).toEqual({ status: 'ACTIVE' });
    expect((await send('/webhook/orders')).status).toBe(404);
    expect(await call(`deactivateWorkflow(id: "${id}", environment: "staging")`, '{ status }')).toEqual({
      status: 'INACTIVE',
    });
  });

  test('serves test runs and test events', async () => {
    const document = hook('trial', '{{ $vars.WHERE }}');
    const id = await createWorkflow(owner, document);
    const args = `id: "${id}", document: $document, environment: "staging"`;
    await call(`listenForTestEvent(${args}, nodeId: "hook")`, '{ id }', owner, document);
    expect(await answerAt(`/webhook-test/${id}/trial`)).toContain('staging');
    const run = await call(`testWorkflow(${args})`, '{ id }', owner, chain(giving('{{ $vars.WHERE }}')));
    expect(await outputOf(run.id)).toEqual({ value: 'staging' });
  });

  test("keeps calls and failure handlers to itself, and never borrows production's", async () => {
    const from = (trigger) =>
      build([add(trigger, 'In'), add(...giving('{{ $vars.WHERE }}'), { after: 'In' })]);
    const called = await activeIn('production', from('workflow_trigger'));
    const handlers = {
      production: await activeIn('production', from('failure_trigger')),
      staging: await activeIn('staging', from('failure_trigger')),
    };
    const caller = await activeIn('staging', chain(['call_workflow', 'Call', { workflow: called }]));
    const run = async () => (await call(`runWorkflow(id: "${caller}", environment: "staging")`)).id;

    const failed = await run();
    await expect.poll(() => runStatus(owner, failed), { timeout: 30_000 }).toBe('FAILED');
    await expect
      .poll(() => read(handlers.staging, 'lastRun { environment }'), { timeout: 30_000 })
      .toEqual({ lastRun: { environment: 'staging' } });
    expect(await read(handlers.production, 'lastRun { id }')).toEqual({ lastRun: null });

    await activate(called, 'staging');
    expect(await outputOf(await run())).toEqual({ value: 'staging' });
  });

  test('that is unknown is answered with the right ones', async () => {
    const workflowId = await createWorkflow(owner, chain());
    const message = "No environment named 'stagin'. Environments: staging, guarded, production.";
    await expect(activate(workflowId, 'stagin')).rejects.toThrow(message);
    await expect(proposeActivate(query, { workflowId, environment: 'stagin' })).rejects.toThrow(message);
  });

  test('needs a name that fits a URL, and room', async () => {
    const other = await app.signUp();
    await expect(addEnvironment('My/Env', other)).rejects.toThrow('lower-case letters');
    await expect(addEnvironment('production', other)).rejects.toThrow('already');
    for (let count = 1; count < MAX_ENVIRONMENTS; count++) await addEnvironment(`e${count}`, other);
    await expect(addEnvironment('one-more', other)).rejects.toThrow('at most 10');
  });

  test('is removed with its vault, but not while it is in use', async () => {
    const remove = (name) => call(`deleteEnvironment(name: "${name}")`, '');
    await expect(remove('production')).rejects.toThrow('cannot be removed');
    await addEnvironment('spare');
    await call('setVariable(environment: "spare", name: "A", value: "1")');
    const id = await activeIn('spare', { ...chain(['wait', 'Hold', { seconds: 3_600 }]), name: 'Payroll' });
    const run = await call(`runWorkflow(id: "${id}", environment: "spare")`);
    await expect(remove('spare')).rejects.toThrow("Deactivate there: 'Payroll'.");
    await call(`deactivateWorkflow(id: "${id}", environment: "spare")`);
    await expect(remove('spare')).rejects.toThrow("cancel the runs of: 'Payroll'.");
    await call(`cancelRun(id: "${run.id}")`);
    await remove('spare');
    await addEnvironment('spare');
    expect(await owner('{ variables(environment: "spare") { name } }')).toEqual({ variables: [] });
  });
});

describe('promotion', () => {
  test('lists all that the target lacks, and is refused for a connection or a path', async () => {
    const hosts = 'hosts: ["shop.example.test"]';
    const secret = await call(
      `createSecret(environment: "staging", name: "Shop key", value: "hush", ${hosts})`,
    );
    await call(
      `createConnection(environment: "staging", name: "Shop", type: bearer, ${hosts}, fields: [{ name: "token", secretId: "${secret.id}" }])`,
    );
    await activeIn('production', build([add('webhook', 'Hook', { path: 'taken' })]));
    const called = await createWorkflow(owner, build([], 'Invoices'));
    const document = build([
      add('webhook', 'Hook', { path: 'taken' }),
      add(
        'http_request',
        'Fetch',
        { url: 'https://shop.example.test/{{ $vars.WHERE + $vars.SHOP }}', connection: 'Shop' },
        { after: 'Hook' },
      ),
      add('call_workflow', 'Call', { workflow: called }, { after: 'Fetch' }),
    ]);
    const id = await activeIn('staging', document);
    const gapsFor = async (as) =>
      (
        await as(
          `query ($document: WorkflowDocument!) { environmentGaps(workflowId: "${id}", document: $document, from: "staging") { kind message privateName blocks } }`,
          { document },
        )
      ).environmentGaps;

    const gaps = await gapsFor(owner);
    expect(gaps).toMatchObject([
      { kind: 'WEBHOOK_PATH', blocks: true },
      { kind: 'CONNECTION', blocks: true, privateName: 'Shop' },
      { kind: 'SECRET', blocks: false, privateName: 'Shop key' },
      { kind: 'VARIABLE', blocks: false, message: expect.stringContaining('$vars.SHOP is not set') },
      { kind: 'WORKFLOW', blocks: false, message: expect.stringContaining("'Invoices' is not active") },
    ]);
    expect(gaps.map(({ message }) => message).join()).not.toContain('Shop');
    expect((await gapsFor(editor))[2]).toMatchObject({ kind: 'SECRET', privateName: null });
    await expect(call(`promoteWorkflow(id: "${id}", from: "staging")`)).rejects.toThrow(
      'does not exist in production',
    );
  });

  test("moves the source's version, unless either side has changed", async () => {
    const id = await activeIn('staging', chain(giving('one')));
    await save(id, chain(giving('two')));
    const promote = (more) => call(`promoteWorkflow(id: "${id}", from: "staging", ${more})`);
    await expect(promote('expectedVersion: 2')).rejects.toThrow('in the meantime');
    await expect(promote('expectedActiveVersion: 1')).rejects.toThrow('in the meantime');
    await promote('expectedVersion: 1, expectedActiveVersion: 0');
    expect(await versionsOf(id)).toEqual({ staging: 1, production: 1 });
  });
});

describe('an environment that requires approval', () => {
  const ask = async (id, more = '', verb = 'requestActivation') =>
    (await call(`${verb}(id: "${id}", environment: "guarded" ${more})`)).id;
  const answer = (verb, id, as = editor) => call(`${verb}ActivationRequest(id: "${id}")`, '{ status }', as);

  test('refuses every direct change, and says how to ask', async () => {
    const id = await activeIn('staging', chain(giving('one')));
    await answer('approve', await ask(id, 'from: "staging"'));
    await save(id, chain(giving('two')));
    const key = await app.createKey(owner, ['workflows:write', 'workflows:activate']);
    const changes = [
      `activateWorkflow(id: "${id}", environment: "guarded") { id }`,
      `promoteWorkflow(id: "${id}", from: "staging", to: "guarded") { id }`,
      `deactivateWorkflow(id: "${id}", environment: "guarded") { id }`,
      `archiveWorkflow(id: "${id}") { id }`,
      `deleteWorkflow(id: "${id}")`,
    ];
    for (const change of changes)
      for (const as of [owner, key]) await expect(call(change, '', as)).rejects.toThrow('Press Request');
    for (const propose of [proposeActivate, proposeDeactivate])
      await expect(propose(query, { workflowId: id, environment: 'guarded' })).rejects.toThrow(
        'Press Request',
      );
    expect(await versionsOf(id)).toEqual({ staging: 1, guarded: 1 });

    await answer('approve', await ask(id, '', 'requestDeactivation'));
    expect(await versionsOf(id)).toEqual({ staging: 1 });
  });

  test('activates the version that was asked for, once someone else approves, and logs it', async () => {
    const id = await createWorkflow(owner, chain(giving('read by the approver')));
    const request = await ask(id);
    await save(id, chain(giving('slipped in later')));
    await expect(ask(id)).rejects.toThrow('already waiting');
    await expect(answer('approve', request, owner)).rejects.toThrow('someone else must decide');
    await expect(answer('withdraw', request)).rejects.toThrow('Only who made');
    expect(await answer('approve', request)).toEqual({ status: 'APPROVED' });
    await expect(answer('decline', request)).rejects.toThrow('already been approved');

    const run = await call(`runWorkflow(id: "${id}", environment: "guarded")`);
    expect(await outputOf(run.id)).toEqual({ value: 'read by the approver' });
    const { auditEvents } = await owner('{ auditEvents { items { action target { id } } } }');
    expect(auditEvents.items.filter(({ target }) => target.id === id).map(({ action }) => action)).toEqual(
      expect.arrayContaining([
        'activation_request.create',
        'activation_request.approve',
        'workflow.activate',
      ]),
    );
  });

  test('changes nothing for a request that is declined, withdrawn or overtaken', async () => {
    const id = await createWorkflow(owner, chain(giving('one')));
    expect(await answer('decline', await ask(id))).toEqual({ status: 'DECLINED' });
    expect(await answer('withdraw', await ask(id), owner)).toEqual({ status: 'WITHDRAWN' });
    const overtaken = await ask(id);
    expect(await versionsOf(id)).toEqual({});

    await save(id, chain(giving('two')));
    await call('setEnvironmentApproval(name: "guarded", required: false)', '{ name }');
    await activate(id, 'guarded');
    await call('setEnvironmentApproval(name: "guarded", required: true)', '{ name }');
    await expect(answer('approve', overtaken)).rejects.toThrow('has changed since');
    expect(await versionsOf(id)).toEqual({ guarded: 2 });
  });

  test('lends its connections to no kind of test', async () => {
    const service = await startLoopbackServer(() => Response.json({}));
    onTestFinished(service.close);
    for (const environment of ['staging', 'guarded'])
      await call(
        `createConnection(environment: "${environment}", name: "Bank", type: bearer, hosts: ["127.0.0.1"], fields: [{ name: "token", value: "bank-token" }])`,
      );
    const pay = ['http_request', 'Pay', { url: service.url, connection: 'Bank' }];
    const after = (trigger, step, params = {}) =>
      applyEdits(catalogue, emptyDocument('Pay'), [
        add(trigger, 'Start', params, { id: 'start' }),
        add(...step, { after: 'Start' }),
      ]).document;
    const calling = (workflow) => ['call_workflow', 'Call', { workflow }];
    async function approved(step) {
      const id = await createWorkflow(owner, after('workflow_trigger', step));
      await answer('approve', await ask(id));
      return id;
    }
    const id = await createWorkflow(owner, chain(pay));
    const attempt = (operation, document, more = '', environment = 'guarded') =>
      call(
        `${operation}(id: "${id}", document: $document, environment: "${environment}" ${more})`,
        '{ id }',
        owner,
        document,
      );

    await call('setEnvironmentApproval(name: "guarded", required: false)', '{ name }');
    const earlier = await attempt(
      'testWorkflow',
      chain(['code', 'Stop', { code: 'throw new Error("No")' }], pay),
    );
    await expect.poll(() => runStatus(owner, earlier.id), { timeout: 30_000 }).toBe('FAILED');
    const wait = ['wait', 'Wait', { seconds: 3600 }];
    const waiting = [
      await attempt('testWorkflow', chain(wait, pay)),
      await attempt('testWorkflow', chain(wait)),
      await attempt('testWorkflow', chain(wait, pay), '', 'staging'),
    ];
    await attempt('listenForTestEvent', after('webhook', pay, { path: 'pay' }), 'nodeId: "start"');
    await call('setEnvironmentApproval(name: "guarded", required: true)', '{ name }');
    const heard = await fetch(`http://127.0.0.1:${server.address().port}/webhook-test/${id}/pay`, {
      method: 'POST',
    });
    expect(heard.status).toBe(404);
    await expect
      .poll(() => Promise.all(waiting.map((run) => runStatus(owner, run.id))), { timeout: 10_000 })
      .toEqual(['CANCELLED', 'WAITING', 'WAITING']);
    const indirect = await approved(calling(await approved(pay)));
    const refusals = [
      () => attempt('testWorkflow', chain(pay)),
      () =>
        owner(
          'query ($document: WorkflowDocument!) { checkTest(document: $document, environment: "guarded") }',
          { document: chain(pay) },
        ),
      () => attempt('executeStep', chain(pay), 'node: "Pay"'),
      () => attempt('listenForTestEvent', after('webhook', pay, { path: 'pay' }), 'nodeId: "start"'),
      () => call(`retryRun(id: "${earlier.id}")`),
      () => call(`runAgain(id: "${earlier.id}")`),
      () => attempt('testWorkflow', chain(calling(indirect))),
      () => attempt('testWorkflow', chain(calling(`{{ "${indirect}" }}`))),
    ];
    for (const refused of refusals)
      await expect(refused()).rejects.toMatchObject({
        code: 'FORBIDDEN',
        message: expect.stringMatching(/^'(Pay|Call)' .* of guarded, .* Test in another environment/),
      });
    const page = applyEdits(catalogue, after('app_trigger', pay, { slug: 'pay', title: 'Pay' }), [
      add('app_output', 'Shown', {}, { after: 'Pay' }),
    ]).document;
    const previewPage = () =>
      owner(
        'query ($page: WorkflowDocument!) { appPreview(document: $page, environment: "guarded", allowReads: true) { view } }',
        { page },
      );
    expect(JSON.stringify(await previewPage())).toContain('a second person must approve');
    const guardBy = (approval) =>
      app.sql(
        "update environments set requires_approval = $1, is_protected = not $1 where name = 'guarded'",
        [approval],
      );
    await guardBy(false);
    expect(JSON.stringify(await previewPage())).toContain('guarded, which is protected');
    await guardBy(true);
    expect(service.requests).toEqual([]);

    const pinned = applyEdits(catalogue, chain(pay), [
      { op: 'pin_node', node: 'Pay', items: { main: [{ paid: false }] } },
    ]).document;
    const allowed = [
      await attempt('testWorkflow', pinned),
      await attempt('executeStep', chain(giving('before'), pay), 'node: "Result"'),
      await attempt('testWorkflow', chain(calling(await approved(giving('harmless'))))),
      await attempt('testWorkflow', chain(pay), '', 'staging'),
    ];
    for (const run of allowed)
      await expect.poll(() => runStatus(owner, run.id), { timeout: 30_000 }).toBe('SUCCEEDED');
    expect(service.requests).toHaveLength(1);
  });

  test('is not for an agent to open up', async () => {
    const agent = owner.with({ 'x-flowgrid-channel': 'BROWSER_AGENT' });
    await expect(
      call('setEnvironmentApproval(name: "guarded", required: false)', '{ name }', agent),
    ).rejects.toThrow('Only the person');
  });
});
