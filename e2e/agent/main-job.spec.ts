import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { expect, test } from '../support/agent';

test('an agent builds a workflow, the person saves and allows, and the result outlives a restart', async ({
  page,
  agent,
  server,
}) => {
  let isDown = false;
  const orders = await startLoopbackServer(() =>
    isDown
      ? new Response('The database is on fire', { status: 500 })
      : Response.json([
          { id: 1, total: 250 },
          { id: 2, total: 40 },
        ]),
  );

  await agent.open('/');
  expect(await agent.data('app_navigate', { page: 'new-workflow' })).toMatchObject({
    path: '/workflows/new',
    heading: 'Untitled workflow',
  });
  const fetch = await agent.data('fg_canvas_add_node', {
    type: 'http_request',
    name: 'Fetch',
    after: 'Start',
  });
  expect(fetch).toMatchObject({
    problems: [{ param: 'url', message: 'URL is required.' }],
    autosaves: false,
  });
  expect(
    await agent.data('fg_canvas_set_param', {
      node: fetch.node.id,
      param: 'url',
      value: `${orders.url}/orders`,
    }),
  ).toMatchObject({ problems: [] });
  const conditions = [
    { left: '{{ $json.total }}', operator: 'greater_than', right: '{{ $("Start").item.json.over }}' },
  ];
  await agent.data('fg_canvas_add_node', {
    type: 'if',
    name: 'Large?',
    after: 'Fetch',
    params: { conditions },
  });
  await agent.data('fg_canvas_add_node', {
    type: 'set',
    name: 'Label',
    params: { fields: [{ name: 'label', value: 'Order {{ $json.id }}' }] },
  });
  await agent.data('fg_canvas_connect', { from: 'Large?', to: 'Label', output: 'true' });
  await expect(page.getByRole('button', { name: 'Node Label' })).toBeInViewport();

  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page).toHaveURL(/\/workflows\/\w{12}\/builder$/);
  const { workflowId, ...canvas } = await agent.data('fg_canvas_read');
  expect(canvas).toMatchObject({
    unsavedChanges: false,
    autosaves: true,
    problemCount: 0,
    connections: [
      { from: 'Start', to: 'Fetch' },
      { from: 'Fetch', to: 'Large?' },
      { from: 'Large?', to: 'Label', output: 'true' },
    ],
  });

  expect(await agent.allowed('fg_workflow_activate', { workflowId })).toEqual({
    workflowId,
    status: 'ACTIVE',
    version: 1,
  });
  await expect(page.getByRole('main').getByText('Active', { exact: true })).toBeVisible();
  expect(orders.requests).toEqual([]);

  const question = await agent.ask('fg_workflow_run', { workflowId, input: { over: 100 } });
  await expect(agent.dialog).toContainText(`GET ${new URL(orders.url).host}`);
  await expect(agent.dialog).toContainText('{"over":100}');
  await expect(agent.dialog).toContainText('production');
  const { runId } = (await question.allow()).data;
  const succeeded = {
    status: 'SUCCEEDED',
    failedStep: null,
    items: [{ id: 1, total: 250, label: 'Order 1' }],
  };
  expect(await agent.data('fg_run_get', { runId, waitSeconds: 25, node: 'Label' })).toMatchObject(succeeded);

  isDown = true;
  const second = await agent.allowed('fg_workflow_run', { workflowId, input: { over: 100 } });
  expect(await agent.data('fg_run_get', { runId: second.runId, waitSeconds: 25 })).toMatchObject({
    status: 'FAILED',
    failedStep: { node: 'Fetch', error: expect.stringMatching(/500.*The database is on fire/s) },
  });
  await orders.close();

  await page.goto('about:blank');
  await server.restart();
  await agent.open('/runs');
  expect(await agent.data('fg_workflow_get', { workflowId })).toMatchObject({
    status: 'ACTIVE',
    activeVersion: 1,
    triggers: ['Start'],
    nodes: ['Start', 'Fetch', 'Large?', 'Label'],
  });
  expect((await agent.data('fg_runs_list', { workflowId })).runs.map(({ status }) => status)).toEqual([
    'FAILED',
    'SUCCEEDED',
  ]);
  expect(await agent.data('fg_run_get', { runId, node: 'Label' })).toMatchObject(succeeded);
  await expect(page.getByRole('row').filter({ hasText: 'Browser agent' })).toHaveCount(2);
});
