import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { createWorkflow, startTestApp } from '@/graphql/testing/app';
import { catalogue } from '@/lib/catalogue/catalogue';
import { serverCatalogue } from '@/lib/catalogue/executors.server';
import { createLogger } from '@/lib/platform/log';
import { loopbackConnector } from '@/lib/platform/testing/loopback-outbound';
import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { Keyring } from '@/lib/platform/vault/keyring';
import { reencrypt } from '@/lib/platform/vault/reencrypt';
import { PAUSED, settleOwnWork } from '@/lib/server/backup/own-work';
import { emptyDocument } from '@/lib/workflow/document';
import { applyEdits } from '@/lib/workflow/edits/apply-edits';
import { add } from '@/lib/workflow/testing/build';
import { startEngineDatabase } from '../testing/database';
import { eventually } from '../testing/stored-runs';
import { claimSubscription } from './subscriptions';

// The two files that a trigger's folder would hold, added to the two tables that are generated from them.
vi.mock('@/lib/catalogue/generated/definitions', async (original) => {
  const { defineTrigger } = await import('@/lib/node-kit/define-trigger');
  const shop = defineTrigger({
    type: 'shop_trigger',
    version: 1,
    title: 'Shop trigger',
    description: 'Starts the workflow for each event of a topic.',
    gives: 'The event.',
    keywords: [],
    icon: 'Store',
    fields: {
      api: { kind: 'text', label: 'Address' },
      topic: { kind: 'text', label: 'Topic' },
      connection: { kind: 'connection', label: 'Connection', accepts: ['bearer'] },
    },
    starts: () => ({ by: 'request', methods: ['POST'] }),
    summary: ({ topic }) => `On ${topic}`,
  });
  return { definitions: [...(await original()).definitions, shop] };
});

vi.mock('@/lib/catalogue/generated/triggers.server', async (original) => {
  const { jsonAnswer, Refusal } = await import('@/lib/node-kit/server/trigger');
  const { StepFailure } = await import('@/lib/node-kit/step-failure');

  async function call({ params, network, signal }, method, path, body?) {
    const send = await network.connect(params.connection);
    const reply = await send(new URL(params.api + path), { method, body: JSON.stringify(body), signal });
    const said = await new Response(reply.body).text();
    if (reply.status >= 300) throw new StepFailure(`The shop answered ${reply.status}: ${said}`);
    return JSON.parse(said);
  }
  const find = async (context, url) =>
    (await call(context, 'GET', '/hooks')).find((hook) => hook.url === url);

  const shop = {
    async subscribe({ url, secret }, context) {
      const { topic } = context.params;
      const { id } =
        (await find(context, url)) ?? (await call(context, 'POST', '/hooks', { url, secret, topic }));
      return { state: { id }, renewAt: topic === 'expiring' ? new Date(Date.now() + 60_000) : undefined };
    },
    async unsubscribe({ url, state }, context) {
      const hook = state ?? (await find(context, url));
      if (hook) await call(context, 'DELETE', `/hooks/${hook.id}`);
    },
    async verify({ headers, bytes }, { subscription }) {
      if (headers['x-signature'] !== sign(subscription.secret, await bytes()))
        throw new Refusal(401, 'Wrong.');
    },
    async toItems({ content }) {
      const { body } = await content();
      return body.challenge
        ? { answer: jsonAnswer(200, body.challenge) }
        : { items: [{ json: body }], key: body.id };
    },
  };
  return { triggers: { ...(await original()).triggers, shop_trigger: async () => ({ default: shop }) } };
});

const KEY = 'the key of this test, which is long enough';
const TOKEN = 'the-shops-token';
const sign = (secret, body) => createHmac('sha256', secret).update(body).digest('hex');

let database, app, api, front, shop, services, hooks, trouble;
let lastId = 0;

function deliver({ url, secret }, event) {
  const body = JSON.stringify(event);
  const headers = { 'content-type': 'application/json', 'x-signature': sign(secret, body) };
  return fetch(url, { method: 'POST', body, headers });
}

async function answerAsShop({ method, url, body, headers }) {
  if (headers.authorization !== `Bearer ${TOKEN}`) return new Response('', { status: 401 });
  if (trouble === 'down') return new Response(`Closed to ${TOKEN}`, { status: 503 });
  if (method === 'GET') return Response.json(hooks);
  if (method === 'DELETE') {
    hooks = hooks.filter(({ id }) => url !== `/hooks/${id}`);
    return Response.json({});
  }
  const hook = { ...JSON.parse(body), id: ++lastId };
  if ((await (await deliver(hook, { challenge: 'there?' })).json()) !== 'there?')
    return new Response('', { status: 422 });
  hooks.push(hook);
  return trouble === 'answer is lost' ? undefined : Response.json(hook);
}

beforeAll(async () => {
  // It executes no runs and so makes no checks: the tests do, one at a time.
  database = await startEngineDatabase();
  const settings = { DATABASE_URL: database.url, FLOWGRID_EXECUTE_RUNS: '0', FLOWGRID_ENCRYPTION_KEY: KEY };
  app = await startTestApp(settings, database.url);
  api = await app.signUp();
  front = createServer(app.webhook);
  await once(front.listen(0, '127.0.0.1'), 'listening');
  shop = await startLoopbackServer(answerAsShop);
  await api(
    `mutation { createConnection(name: "shop", type: bearer, hosts: ["${shop.url}"], fields: [{ name: "token", value: "${TOKEN}" }]) { id } }`,
  );
  services = {
    engine: { catalogue: serverCatalogue },
    db: app.db,
    keyring: new Keyring(KEY),
    connector: loopbackConnector(app.db, KEY),
    origin: `http://127.0.0.1:${front.address().port}`,
    log: createLogger('error'),
  };
});
afterAll(async () => {
  front.close().closeAllConnections();
  await shop.close();
  await app.stop();
  await database.stop();
});
beforeEach(async () => {
  [hooks, trouble] = [[], undefined];
  await app.sql('delete from activations; delete from subscriptions');
});

const documentOn = (topic, name = 'Orders') =>
  applyEdits(catalogue, emptyDocument(name), [
    add('shop_trigger', 'Shop', { api: shop.url, topic, connection: 'shop' }, { id: 'shop' }),
  ]).document;
const change = (mutation, id) =>
  api(`mutation { ${mutation}(id: "${id}") ${/^delete/.test(mutation) ? '' : '{ id }'} }`);
const stored = async () => (await app.sql('select * from subscriptions')).rows;
const later = () =>
  app.sql(
    'update subscriptions set due_at = least(due_at, now()), claimed_until = null where due_at is not null',
  );
const healthOf = async (id) =>
  (
    await api(
      `{ workflow(id: "${id}") { triggers { url health { kind nextCheckAt failure { message count } } } } }`,
    )
  ).workflow.triggers[0];

async function work(stopping = new AbortController().signal) {
  const check = !stopping.aborted && (await claimSubscription(services));
  if (check) await check(stopping).then(() => work(stopping));
}

/** Activation waits for the first check, so two processes look for one meanwhile. */
async function activate(id) {
  let isActive = false;
  const activating = change('activateWorkflow', id).finally(() => (isActive = true));
  await eventually(() => Promise.all([work(), work()]).then(() => isActive)).toBe(true);
  await activating;
  return id;
}

async function newVersion(id, document) {
  const { revision } = (await api(`{ workflow(id: "${id}") { revision } }`)).workflow;
  await api(
    `mutation ($document: WorkflowDocument!) { saveWorkflow(id: "${id}", baseRevision: ${revision}, document: $document) { id } }`,
    { document },
  );
  await activate(id);
}

test('a subscription is made at activation, and each signed event gives one run', async () => {
  const id = await activate(await createWorkflow(api, documentOn('orders')));
  expect(hooks).toMatchObject([{ topic: 'orders' }]);
  const [hook] = hooks;
  const statuses = [];
  for (const from of [hook, hook, { ...hook, secret: 'guessed' }])
    statuses.push((await deliver(from, { id: 'first', echo: hook.secret })).status);
  expect(statuses).toEqual([200, 200, 401]);
  const { rows } = await app.sql('select trigger, input from runs where workflow_id = $1', [id]);
  expect(rows).toMatchObject([{ trigger: 'WEBHOOK', input: [{ json: { id: 'first' } }] }]);
  expect(JSON.stringify([rows, await stored()])).not.toContain(hook.secret);
  expect(await healthOf(id)).toEqual({
    url: null,
    health: { kind: 'SUBSCRIPTION', nextCheckAt: null, failure: null },
  });
});

test('a new version keeps it, unless the node has changed: then the old one goes first', async () => {
  const id = await activate(await createWorkflow(api, documentOn('orders')));
  const [first] = hooks;
  await newVersion(id, documentOn('orders', 'Renamed'));
  expect(hooks).toEqual([first]);
  shop.requests.length = 0;
  await newVersion(id, documentOn('refunds'));
  expect(shop.requests.map(({ method }) => method)).toEqual(['DELETE', 'GET', 'POST']);
  expect(hooks).toMatchObject([{ topic: 'refunds' }]);
  expect((await deliver(first, { id: 'late' })).status).toBe(404);
});

test.each(['deactivateWorkflow', 'archiveWorkflow', 'deleteWorkflow'])(
  '%s removes it, once the service is up again',
  async (mutation) => {
    await change(mutation, await activate(await createWorkflow(api, documentOn('orders'))));
    trouble = 'down';
    await work();
    expect([hooks.length, await stored()]).toMatchObject([1, [{ failure: { count: 1 } }]]);
    trouble = undefined;
    await later();
    await work();
    expect([hooks, await stored()]).toEqual([[], []]);
  },
);

test('one that is refused shows why, backs off, and is made and renewed later', async () => {
  trouble = 'down';
  const id = await activate(await createWorkflow(api, documentOn('expiring')));
  await later();
  await work();
  const { health } = await healthOf(id);
  expect(health.failure).toEqual({
    count: 2,
    message: expect.stringMatching(/^The shop answered 503: Closed to (?!the-)/),
  });
  expect(Date.parse(health.nextCheckAt) - Date.now()).toBeGreaterThan(60_000);
  trouble = undefined;
  for (const _round of ['made', 'renewed']) {
    shop.requests.length = 0;
    await later();
    await work();
    expect([hooks.length, shop.requests[0].url]).toEqual([1, '/hooks']);
  }
  expect((await healthOf(id)).health).toMatchObject({ failure: null, nextCheckAt: expect.any(String) });
});

test.each([
  ['is still active', [], 1],
  ['was deleted meanwhile', ['deleteWorkflow'], 0],
])(
  'a crash after the service has acted leaves no twin and no orphan, if it %s',
  async (_, mutations, left) => {
    trouble = 'down';
    const id = await activate(await createWorkflow(api, documentOn('orders')));
    trouble = 'answer is lost';
    await later();
    const end = new AbortController();
    const dead = work(end.signal);
    await eventually(() => hooks).toHaveLength(1);
    trouble = undefined;
    for (const mutation of mutations) await change(mutation, id);
    expect(await claimSubscription(services)).toBeUndefined();
    await later();
    await work();
    end.abort();
    await dead;
    expect([hooks.length, (await stored()).length]).toEqual([left, left]);
  },
);

test('it can still be removed after the encryption key was changed', async () => {
  await change('deactivateWorkflow', await activate(await createWorkflow(api, documentOn('orders'))));
  await reencrypt(app.db, new Keyring('a new key', [KEY]));
  onTestFinished(() => reencrypt(app.db, new Keyring(KEY, ['a new key'])));
  const rotated = { keyring: new Keyring('a new key'), connector: loopbackConnector(app.db, 'a new key') };
  await (await claimSubscription({ ...services, ...rotated }))(new AbortController().signal);
  expect(hooks).toEqual([]);
});

test("a restored copy that is paused leaves the original's subscription at its service", async () => {
  await activate(await createWorkflow(api, documentOn('orders')));
  expect(await settleOwnWork(app.db, PAUSED)).toEqual([expect.stringContaining("the triggers of 'Orders'")]);
  await work();
  expect([hooks.length, (await app.sql('select from triggers')).rowCount]).toEqual([1, 0]);
});
