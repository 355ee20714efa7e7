import { add, build, chain } from '@/lib/workflow/testing/build';
import { address } from '../pages/support';
import { apiFor, signUp } from '../support/account';
import { expect, test } from '../support/agent';
import { createWorkflow } from '../support/builder';
import { becomeMember, createActiveWorkflow, runUntil } from '../support/records';

const ON_EVERY_PAGE = [
  'app_get_context',
  'app_list_pages',
  'app_navigate',
  'app_set_theme',
  'fg_run_cancel',
  'fg_run_get',
  'fg_runs_list',
  'fg_workflow_activate',
  'fg_workflow_deactivate',
  'fg_workflow_get',
  'fg_workflow_open',
  'fg_workflow_run',
  'fg_workflows_search',
  'ui_click',
  'ui_fill',
  'ui_press_key',
  'ui_select',
  'ui_snapshot',
];
const IN_THE_BUILDER = [
  'add_node',
  'connect',
  'edit',
  'node_types',
  'preview',
  'read',
  'rename_node',
  'set_param',
  'toggle_node',
].map((name) => `fg_canvas_${name}`);

test('a navigation returns once the new page has its tools, and no others', async ({ agent }) => {
  await agent.open('/');
  expect(await agent.toolNames()).toEqual(ON_EVERY_PAGE);
  await agent.data('app_navigate', { page: 'new-workflow' });
  expect(await agent.toolNames()).toEqual([...ON_EVERY_PAGE, ...IN_THE_BUILDER, 'fg_workflow_test'].sort());
  expect(await agent.data('app_navigate', { page: 'runs' })).toMatchObject({
    path: '/runs',
    heading: 'Runs',
  });
  expect(await agent.toolNames()).toEqual(ON_EVERY_PAGE);
  expect(await agent.data('app_navigate', { page: 'runs' })).toEqual({ path: '/runs', heading: 'Runs' });
});

test('tools carry their hints', async ({ page, agent }) => {
  await agent.open('/');
  const hints = await page.evaluate(async () =>
    Object.fromEntries(
      (await document.modelContext.getTools()).map(({ name, annotations }) => [name, annotations]),
    ),
  );
  expect(hints.fg_run_get).toMatchObject({ readOnlyHint: true, untrustedContentHint: true });
  expect(hints.fg_workflow_run).toMatchObject({ readOnlyHint: false, consequentialHint: true });
  expect(hints.app_set_theme).toMatchObject({ readOnlyHint: false, untrustedContentHint: false });
});

test('context, pages and theme', async ({ page, agent, api }) => {
  const workflowId = await createWorkflow(api, build([], 'Invoices'));
  await agent.open('/');
  await createWorkflow(api, build([], 'Twin'));
  await createWorkflow(api, build([], 'Twin'));
  expect(await agent.error('fg_workflow_open', { workflowId: 'Twin' })).toMatchObject({
    code: 'INVALID_INPUT',
  });
  expect((await agent.error('fg_workflow_open', { workflowId: 'Invoice' })).message).toContain(
    `Similar: ${workflowId}`,
  );
  expect(await agent.data('fg_workflow_open', { workflowId: 'invoices' })).toMatchObject({
    path: `/workflows/${workflowId}`,
    heading: 'Invoices',
  });
  const named = { id: expect.any(String), name: expect.any(String) };
  expect(await agent.data('app_get_context')).toEqual({
    product: 'Flowgrid',
    page: 'workflow',
    path: `/workflows/${workflowId}`,
    heading: 'Invoices',
    record: { type: 'workflow', id: workflowId, name: 'Invoices' },
    organization: named,
    workspace: named,
    project: named,
    role: 'owner',
    unsavedChanges: false,
  });

  for (const { page: id, path } of await agent.all('app_list_pages', 'pages')) {
    expect(await agent.data('app_navigate', { page: id })).toMatchObject({ path });
  }
  for (const id of ['vault', 'connections', 'billing', 'roles', 'api-keys']) {
    expect(await agent.error('app_navigate', { page: id })).toMatchObject({ code: 'NEEDS_USER' });
  }
  expect(await agent.error('app_navigate', { page: 'nowhere' })).toMatchObject({
    code: 'NOT_FOUND',
    message: expect.stringContaining('workflows'),
  });

  await agent.data('app_set_theme', { theme: 'dark' });
  expect(await page.locator('html').getAttribute('class')).toContain('dark');
});

test('the builder opens at a node, and a wrong name opens nothing', async ({ page, agent, api }) => {
  const workflowId = await createWorkflow(api, chain(['wait', 'Hold', { seconds: 600 }]));
  await agent.open('/runs');
  const open = { workflowId, view: 'builder', node: 'Hold' };
  expect(await agent.error('fg_workflow_open', { ...open, node: 'Held' })).toMatchObject({
    code: 'NOT_FOUND',
  });
  expect(await agent.error('fg_workflow_open', { ...open, view: 'details' })).toMatchObject({
    code: 'INVALID_INPUT',
  });
  await expect(page).toHaveURL(address('/runs'));

  expect(await agent.data('fg_workflow_open', open)).toMatchObject({
    path: `/workflows/${workflowId}/builder`,
    node: { name: 'Hold', type: 'wait' },
    params: { seconds: 600 },
    problems: [],
  });
  await expect(page.getByRole('button', { name: 'Node Hold' })).toBeInViewport();
});

test('lists filter and page, and never answer from a cache', async ({ agent, api }) => {
  await agent.open('/workflows');
  const failing = await createActiveWorkflow(api, {
    ...chain(['code', 'Boom', { code: 'throw new Error("No stock")' }]),
    name: 'Stock check',
  });
  await createWorkflow(api, build([], 'Stock report'));
  expect(await agent.data('fg_workflows_search', { query: 'stock', limit: 1 })).toEqual({
    total: 2,
    workflows: [{ id: expect.any(String), name: 'Stock report', status: 'DRAFT', version: 1 }],
    nextOffset: 1,
  });
  expect(
    (await agent.data('fg_workflows_search', { query: 'stock', status: 'ACTIVE' })).workflows,
  ).toMatchObject([{ id: failing }]);

  const runId = await runUntil(api, failing, 'FAILED');
  const [run] = (await agent.data('fg_runs_list', { status: 'FAILED' })).runs;
  expect(run).toEqual({
    id: runId,
    workflowId: failing,
    workflowName: 'Stock check',
    status: 'FAILED',
    startedAt: expect.any(String),
    durationMs: expect.any(Number),
  });
  const day = run.startedAt.slice(0, 10);
  expect((await agent.data('fg_runs_list', { since: day, until: day })).runs).toHaveLength(1);
  expect((await agent.data('fg_runs_list', { until: '2020-01-01T00:00:00+02:00' })).runs).toEqual([]);
  expect(await agent.error('fg_runs_list', { since: 'yesterday' })).toMatchObject({ code: 'INVALID_INPUT' });
});

test("a run's items are paged by output, and a long one can be read whole", async ({ agent, api }) => {
  const code =
    "return Array.from({ length: 120 }, (_, n) => ({ n, note: n === 0 ? 'é'.repeat(4000) : 'short' }));";
  const split = { conditions: [{ left: '{{ $json.n }}', operator: 'less_than', right: 100 }] };
  const runId = await runUntil(
    api,
    await createActiveWorkflow(api, chain(['code', 'Make', { code }], ['if', 'Split', split])),
    'SUCCEEDED',
  );
  await agent.open('/');
  expect((await agent.all('fg_run_get', 'items', { runId, node: 'Split' })).map(({ n }) => n)).toEqual([
    ...Array(120).keys(),
  ]);
  expect(await agent.data('fg_run_get', { runId, node: 'Split', output: 'false' })).toMatchObject({
    total: 20,
    outputs: { true: 100, false: 20 },
  });
  expect(await agent.call('fg_run_get', { runId, node: 'Make' })).toMatchObject({ truncated: true });
  expect(
    JSON.parse((await agent.all('fg_run_get', 'text', { runId, node: 'Make', item: 0 })).join('')),
  ).toEqual({ n: 0, note: 'é'.repeat(4000) });
});

test('a waiting run is cancelled, and a workflow deactivated', async ({ page, agent, api }) => {
  const workflowId = await createActiveWorkflow(api, chain(['wait', 'Hold', { seconds: 600 }]));
  await agent.open(`/workflows/${workflowId}`);
  const { runId } = await agent.allowed('fg_workflow_run', { workflowId });
  expect(await agent.data('fg_run_get', { runId, waitSeconds: 25 })).toMatchObject({ status: 'WAITING' });
  expect(await agent.allowed('fg_run_cancel', { runId })).toEqual({ status: 'CANCELLED' });
  expect(await agent.error('fg_run_cancel', { runId })).toMatchObject({ code: 'CONFLICT', retryable: false });
  expect(await agent.allowed('fg_workflow_deactivate', { workflowId })).toEqual({ status: 'INACTIVE' });
  expect(await page.getByRole('main').getByText('Inactive', { exact: true }).count()).toBe(1);
});

test('a call that would be refused is refused before anyone is asked', async ({
  agent,
  api,
  request,
  server,
  writes,
}) => {
  await signUp(request, server.url);
  const foreign = await createActiveWorkflow(apiFor(request, server.url), build());
  const broken = await createWorkflow(api, build([add('http_request', 'Fetch', {}, { after: 'Start' })]));
  await agent.open('/');
  for (const tool of [
    'fg_workflow_get',
    'fg_workflow_open',
    'fg_workflow_run',
    'fg_workflow_activate',
    'fg_workflow_deactivate',
    'fg_runs_list',
  ]) {
    expect(await agent.error(tool, { workflowId: foreign }), tool).toMatchObject({ code: 'NOT_FOUND' });
  }
  expect(await agent.error('fg_workflow_activate', { workflowId: broken })).toMatchObject({
    message: expect.stringContaining("'Fetch': URL is required"),
  });
  expect(await agent.error('fg_workflow_run', { workflowId: broken })).toMatchObject({ code: 'CONFLICT' });
  expect(await agent.error('fg_workflow_run', { workflowId: broken, environment: 'moon' })).toMatchObject({
    code: 'NOT_FOUND',
  });
  expect(writes).toEqual([]);
});

test("a viewer's agent can read, gets FORBIDDEN for the rest, and has no canvas tools", async ({
  page,
  agent,
  api,
}) => {
  const workflowId = await createActiveWorkflow(api, build());
  await becomeMember(page, api, 'viewer');
  await agent.open('/');
  await agent.data('fg_workflow_open', { workflowId, view: 'builder' });
  expect(await agent.toolNames()).toEqual(ON_EVERY_PAGE);
  for (const tool of ['fg_workflow_run', 'fg_workflow_activate', 'fg_workflow_deactivate']) {
    expect(await agent.error(tool, { workflowId }), tool).toMatchObject({ code: 'FORBIDDEN' });
  }
  expect(await agent.error('app_navigate', { page: 'new-workflow' })).toMatchObject({ code: 'FORBIDDEN' });
  expect((await agent.all('app_list_pages', 'pages')).map((each) => each.page)).not.toContain('new-workflow');
});

test('a past version and an archived workflow have no canvas tools', async ({ agent, api }) => {
  const id = await createActiveWorkflow(api, build());
  await api(
    'mutation ($id: ID!, $document: WorkflowDocument!) { saveWorkflow(id: $id, baseRevision: 1, document: $document) { id } }',
    { id, document: build() },
  );
  await agent.open(`/workflows/${id}/builder?version=1`);
  await agent.control('button', 'Node Start');
  expect(await agent.toolNames()).toEqual(ON_EVERY_PAGE);
  await api('mutation ($id: ID!) { archiveWorkflow(id: $id) { id } }', { id });
  await agent.data('fg_workflow_open', { workflowId: id, view: 'builder' });
  expect(await agent.toolNames()).toEqual(ON_EVERY_PAGE);
});
