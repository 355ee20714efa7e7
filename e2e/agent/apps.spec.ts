import { appDocument } from '@/lib/features/apps/testing/build-app';
import { add } from '@/lib/workflow/testing/build';
import { calling, expect, test } from '../support/assistant';
import { becomeMember, createActiveWorkflow } from '../support/records';

const AUTOMATIC = ['ui_describe_app', 'ui_invoke_action', 'ui_read_outputs', 'ui_set_inputs'];
const SECRETS = /hunter22|4417|Margin|secret figure/;

const appToolsOf = async (agent) =>
  (await agent.toolNames()).filter((name) => AUTOMATIC.includes(name) || name.startsWith('fg_app_'));

const inputSchemas = async (page) =>
  (await page.webmcp.tools()).find(({ name }) => name === 'ui_set_inputs').inputSchema.properties.values
    .properties;

const setAgents = (api, slug, enabled) =>
  api(`mutation { setAppAgents(slug: "${slug}", enabled: ${enabled}) { slug } }`);

const runCount = async (api) => (await api('{ runs { items { id } } }')).runs.items.length;

/** Counts registrations of `ui_set_inputs`. */
async function countRegistrations(page) {
  await page.addInitScript(() => {
    const { modelContext } = document;
    const register = modelContext.registerTool.bind(modelContext);
    window.registrations = 0;
    modelContext.registerTool = (tool, options) => {
      if (tool.name === 'ui_set_inputs') window.registrations++;
      return register(tool, options);
    };
  });
  return () => page.evaluate(() => window.registrations);
}

function shopApp() {
  const after = 'App';
  const inputs = [
    { name: 'country', section: 'place', kind: 'select', choices: 'Norway, Peru' },
    {
      name: 'city',
      section: 'place',
      kind: 'select',
      choices: `{{ $json.place.country === 'Peru' ? ['Lima', { value: 'Cusco', disabled: true }] : ['Oslo', 'Bergen'] }}`,
    },
    { name: 'count', kind: 'slider', min: 1, max: 200, step: 1, default: 2 },
    { name: 'advanced', kind: 'switch' },
    { name: 'note', kind: 'text', visible: '{{ $json.advanced }}' },
    { name: 'locked', kind: 'number', default: 7, enabled: '{{ false }}' },
    { name: 'budget', kind: 'number', min: 0 },
    { name: 'margin', kind: 'number', hiddenFromAgents: true },
    { name: 'token', kind: 'password' },
    { name: 'sheet', kind: 'file' },
  ];
  const rows = `const { count, place } = $input.first().json;
    return Array.from({ length: count }, (_, n) => ({ n, city: place.city }));`;
  const schema = {
    type: 'object',
    properties: { units: { type: 'integer', minimum: 1 } },
    required: ['units'],
  };
  return appDocument(
    { slug: 'shop', title: 'Shop', inputs },
    add('code', 'Rows', { code: rows }, { after }),
    add('app_output', 'Stock', { name: 'stock', kind: 'table' }, { after: 'Rows' }),
    add('code', 'Ledger lookup', { code: "throw new Error('ledger-7 is down')" }, { after }),
    add('app_output', 'Broken', { name: 'broken', kind: 'table' }, { after: 'Ledger lookup' }),
    add(
      'app_output',
      'Private',
      { name: 'private', kind: 'text', text: 'secret figure', hiddenFromAgents: true },
      { after },
    ),
    add('app_action', 'Restock', { name: 'restock', exposed: true }),
    add('wait', 'Delivery', { seconds: 3_600 }, { after: 'Restock' }),
    add('app_action', 'Close', { name: 'close_shop' }),
    add('app_tool', 'Order', {
      name: 'order',
      section: 'stock',
      description: 'Orders stock.',
      access: 'consequential',
      schema: JSON.stringify(schema),
    }),
    add(
      'code',
      'Receipt',
      {
        code: 'const { arguments: { units }, inputs } = $input.first().json; return [{ units, city: inputs.place.city }];',
      },
      { after: 'Order' },
    ),
  );
}

test("two calls compare West's revenue and leave the page on West, Online", async ({
  page,
  agent,
  api,
  writes,
}) => {
  const registrations = await countRegistrations(page);
  await agent.open('/');
  expect(await agent.error('app_navigate', { page: 'apps', app: 'Sales' })).toMatchObject({
    code: 'NOT_FOUND',
    message: "No app 'Sales'. Apps: sales-explorer.",
  });
  expect(await agent.error('app_navigate', { page: 'runs', app: 'sales-explorer' })).toMatchObject({
    code: 'INVALID_INPUT',
  });
  expect(await agent.data('app_navigate', { page: 'apps', app: 'sales Explorer' })).toMatchObject({
    path: '/apps/sales-explorer',
    heading: 'Sales explorer',
    inputs: [{ id: 'region' }, { id: 'channel' }],
    toolsAdded: expect.arrayContaining(['fg_app_compare_channels']),
  });
  expect(await appToolsOf(agent)).toEqual(['fg_app_compare_channels', ...AUTOMATIC]);
  expect((await agent.data('app_get_context')).record).toEqual({
    type: 'app',
    id: 'sales-explorer',
    name: 'Sales explorer',
  });
  const runsBefore = await runCount(api);
  let recomputations = 0;
  page.on('request', (request) => request.postData()?.includes('RecomputeApp') && recomputations++);

  expect(await agent.data('fg_app_compare_channels', { region: 'West' })).toEqual({
    result: { region: 'West', currency: 'USD', Online: 600, Retail: 300, online_minus_retail: 300 },
  });
  expect(recomputations).toBe(0);
  await expect(page.getByRole('combobox', { name: 'Region' })).toHaveValue('North');

  const { outputs } = await agent.data('ui_set_inputs', { values: { region: 'West', channel: 'Online' } });
  // Read at once, with no waiting: the answer comes after the screen.
  expect(await page.locator('[data-app-output="summary"]').innerText()).toContain('600 USD');
  expect(await page.locator('[data-app-output="chart"]').textContent()).toContain('250');
  expect(outputs).toMatchObject([
    { id: 'summary', status: 'ready', text: 'West, Online: 3 orders for 600 USD.' },
    { id: 'chart', x: 'month', rows: [{ revenue: 150 }, { revenue: 200 }, { revenue: 250 }] },
    { id: 'orders', totalRows: 3 },
  ]);
  await expect(page.getByRole('combobox', { name: 'Region' })).toHaveValue('West');
  await expect(page.getByRole('radio', { name: 'Online' })).toBeChecked();
  await expect(page).toHaveURL(/region=West/);

  await page.getByRole('radio', { name: 'Retail' }).check();
  expect((await agent.data('ui_read_outputs', { ids: ['summary'] })).outputs[0].text).toContain('300 USD');
  expect(await agent.error('fg_app_compare_channels', { region: 'East' })).toMatchObject({
    code: 'INVALID_INPUT',
  });
  expect([await registrations(), await runCount(api), writes]).toEqual([1, runsBefore, []]);

  await agent.data('app_navigate', { page: 'home' });
  await expect.poll(() => appToolsOf(agent)).toEqual([]);
  await page.goBack();
  await expect.poll(() => appToolsOf(agent)).toHaveLength(5);
  await page.getByRole('button', { name: 'Account menu' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect.poll(agent.toolNames).toEqual([]);
});

test('a call outlasts a lost connection, can be cancelled, and stops waiting at 30 s', async ({
  page,
  context,
  agent,
}) => {
  await page.clock.install();
  await agent.open('/apps/sales-explorer', 'ui_set_inputs');
  const south = { values: { region: 'South' } };
  await context.setOffline(true);
  for (const [tool, input] of [
    ['ui_set_inputs', south],
    ['ui_read_outputs'],
    ['fg_app_compare_channels', south.values],
  ])
    expect(await agent.error(tool, input), tool).toMatchObject({ code: 'FAILED', retryable: true });
  expect((await agent.data('ui_describe_app')).outputs[0].status).toBe('stale');
  await context.setOffline(false);
  expect((await agent.data('ui_set_inputs', south)).outputs[0].text).toMatch(/^South/);

  const isRecomputation = (request) => request.postData()?.includes('RecomputeApp');
  const held = [];
  await page.route('**/api/graphql', (route) =>
    isRecomputation(route.request()) ? held.push(route) : route.continue(),
  );
  await Promise.all([
    page.waitForRequest(isRecomputation),
    page.evaluate(async () => {
      const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'ui_set_inputs');
      window.caller = new AbortController();
      document.modelContext
        .executeTool(tool, { values: { region: 'West' } }, { signal: window.caller.signal })
        .catch(() => {});
    }),
  ]);
  await page.evaluate(() => window.caller.abort());
  await page.getByRole('button', { name: /Agent activity/ }).click();
  await expect(page.getByText('The call was aborted.')).toBeVisible();

  const stalled = agent.error('ui_read_outputs');
  await expect(page.getByText("Read the app's outputs")).toHaveCount(2);
  await page.clock.fastForward(30_000);
  expect(await stalled).toMatchObject({
    code: 'FAILED',
    retryable: true,
    message: expect.stringContaining('30 s'),
  });
  // Cancelling undid nothing.
  await held[0].continue();
  expect((await agent.data('ui_read_outputs')).outputs[0].text).toMatch(/^West/);
});

test('agents get only what is on the page and open to them, and only while the switch is on', async ({
  page,
  agent,
  api,
}) => {
  await createActiveWorkflow(api, shopApp());
  const registrations = await countRegistrations(page);
  const snapshot = async () => JSON.stringify(await agent.all('ui_snapshot', 'controls'));
  await agent.open('/apps/shop?margin=4417');
  await expect(page.getByText('secret figure')).toBeVisible();
  expect(await appToolsOf(agent)).toEqual([]);
  expect(await snapshot()).not.toMatch(/Country|Oslo|Restock/);

  await page.getByRole('switch', { name: /agents/i }).click();
  await expect.poll(() => appToolsOf(agent)).toEqual(['fg_app_stock_order', ...AUTOMATIC]);
  await page.getByLabel('Token').fill('hunter22');
  const open = ['place.country', 'place.city', 'count', 'advanced', 'locked', 'budget'];
  expect(Object.keys(await inputSchemas(page))).toEqual(open);
  const described = await agent.data('ui_describe_app');
  expect(described).toMatchObject({
    inputs: open.map((id) => ({ id })),
    actions: [{ id: 'restock' }],
    outputs: [{ id: 'stock' }, { id: 'broken' }],
  });
  const chosen = await agent.data('ui_select', {
    ref: await agent.ref('combobox', 'City'),
    option: 'Bergen',
  });
  expect(
    JSON.stringify([described, chosen, await agent.data('ui_read_outputs')]) + (await snapshot()),
  ).not.toMatch(SECRETS);
  expect(await snapshot()).not.toMatch(/Token|Sheet|switch","name":"[^"]*gents/);
  expect((await agent.data('ui_read_outputs', { ids: ['private', 'broken'] })).outputs).toMatchObject([
    { id: 'private', status: 'unreadable' },
    { status: 'error', error: expect.stringContaining('ledger-7') },
  ]);

  for (const refused of [
    { count: 201 },
    { locked: 1 },
    { note: 'x' },
    { margin: 1 },
    { token: 'x' },
    { 'place.city': 'Lima' },
  ]) {
    const error = await agent.error('ui_set_inputs', { values: { 'place.country': 'Peru', ...refused } });
    expect(error, JSON.stringify(refused)).toMatchObject({ code: 'INVALID_INPUT' });
  }
  await expect(page.getByRole('combobox', { name: 'Country' })).toHaveValue('Norway');
  expect(await registrations()).toBe(1);

  const moved = await agent.data('ui_set_inputs', {
    values: { 'place.country': 'Peru', advanced: true, count: 150 },
  });
  expect(moved).toMatchObject({
    reset: [{ id: 'place.city', value: 'Lima' }],
    nextOffset: expect.any(Number),
  });
  expect(await inputSchemas(page)).toMatchObject({
    'place.city': { enum: ['Lima'] },
    note: { type: 'string' },
  });
  expect(await registrations()).toBe(2);
  expect((await agent.error('ui_set_inputs', { values: { 'place.city': 'Cusco' } })).message).toContain(
    'disabled',
  );
  const parts = await agent.all('ui_read_outputs', 'outputs', { ids: ['stock'] });
  expect(parts.flatMap(({ rows }) => rows)).toEqual(
    Array.from({ length: 150 }, (_, n) => ({ n, city: 'Lima' })),
  );

  await page
    .locator('[data-app-input="count"]')
    .evaluate((box) => box.setAttribute('data-webmcp', 'exclude'));
  await expect.poll(() => inputSchemas(page)).not.toHaveProperty('count');

  await setAgents(api, 'shop', false);
  expect(await agent.error('ui_read_outputs')).toMatchObject({ code: 'NEEDS_USER' });
  await expect.poll(() => appToolsOf(agent)).toEqual([]);
  expect(await snapshot()).not.toMatch(/Country|Lima|Restock/);
});

test("buttons and the author's consequential tools wait for the person, and follow the role", async ({
  page,
  agent,
  api,
  writes,
}) => {
  await createActiveWorkflow(api, shopApp());
  await setAgents(api, 'shop', true);
  await agent.open('/apps/shop', 'ui_invoke_action');
  await page.getByLabel('Token').fill('hunter22');

  const ref = await agent.ref('button', 'Close shop');
  for (const [tool, input, code] of [
    ['ui_invoke_action', { id: 'close_shop' }, 'NEEDS_USER'],
    ['ui_click', { ref }, 'NEEDS_USER'],
    ['ui_press_key', { ref, key: 'Enter' }, 'NEEDS_USER'],
    ['ui_invoke_action', { id: 'nothing' }, 'NOT_FOUND'],
    ['fg_app_stock_order', { units: 0 }, 'INVALID_INPUT'],
  ])
    expect(await agent.error(tool, input), tool).toMatchObject({ code });
  await agent.data('ui_fill', { ref: await agent.ref('textbox', 'Budget'), value: -1 });
  const budget = (await agent.data('ui_describe_app')).inputs.find(({ id }) => id === 'budget');
  expect(budget).toMatchObject({ value: -1, error: expect.stringContaining('minimum') });
  expect(await agent.error('ui_invoke_action', { id: 'restock' })).toMatchObject({ code: 'CONFLICT' });
  await agent.data('ui_set_inputs', { values: { budget: 5 } });

  const click = await agent.ask('ui_click', { ref: await agent.ref('button', 'Restock') });
  await expect(agent.dialog).toContainText(/Restock.*City: Oslo.*Token: filled in/);
  expect(await click.deny()).toMatchObject({ error: { code: 'CANCELLED' } });
  expect(writes).toEqual([]);

  const { runId, outputs } = await agent.allowed('ui_invoke_action', { id: 'restock' });
  expect(outputs[0]).toMatchObject({ id: 'stock', status: 'ready' });
  expect(await agent.data('fg_run_get', { runId, waitSeconds: 20 })).toMatchObject({ status: 'WAITING' });
  expect(await agent.allowed('fg_app_stock_order', { units: 3 })).toEqual({
    runId: expect.any(String),
    status: 'SUCCEEDED',
    result: { units: 3, city: 'Oslo' },
  });
  expect(writes).toEqual(['StartAppAction', 'StartAppTool']);

  await becomeMember(page, api, 'viewer');
  await agent.open('/apps/shop', 'ui_read_outputs');
  const [broken] = (await agent.data('ui_read_outputs', { ids: ['broken'] })).outputs;
  expect(broken.status).toBe('error');
  expect(broken.error).not.toMatch(/ledger/i);
  expect(await agent.error('ui_invoke_action', { id: 'restock' })).toMatchObject({ code: 'FORBIDDEN' });
  expect(await agent.error('fg_app_stock_order', { units: 3 })).toMatchObject({ code: 'FORBIDDEN' });
});

test("the assistant gets the app's tools: in Ask mode, those that read", async ({
  page,
  agent,
  assistant,
  model,
}) => {
  await model.choose();
  await agent.open('/apps/sales-explorer', 'ui_set_inputs');
  const setWest = calling('ui_set_inputs', { values: { region: 'West' } });
  model.will(calling('fg_app_compare_channels', { region: 'West' }), setWest, {
    text: 'Online leads by 300.',
  });
  await assistant.toggle();
  await assistant.send('Compare West');
  await expect(assistant.log).toContainText('Online leads by 300.');
  expect(model.requests[0].tools).toContain('fg_app_compare_channels');
  expect(model.results()).toMatchObject([
    { data: { result: { online_minus_retail: 300 } } },
    { error: { code: 'FORBIDDEN' } },
  ]);

  await assistant.expectIdle();
  await assistant.mode('Build').click();
  model.will(setWest, { text: 'It shows West.' });
  await assistant.send('Show it');
  await expect(assistant.log).toContainText('It shows West.');
  await expect(page.getByRole('combobox', { name: 'Region' })).toHaveValue('West');
});
