import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { build, chain } from '@/lib/workflow/testing/build';
import { expect, test } from '../support/agent';
import { builderOn, createWorkflow, storedWorkflow } from '../support/builder';
import { createActiveWorkflow, runUntil } from '../support/records';

const setting = (name, value) => ({ fields: [{ name, value }] });
const namesOn = async (agent) => (await agent.all('fg_canvas_read', 'nodes')).map(({ name }) => name);

test('ten nodes come in one call, are checked on sample data, and go in one undo', async ({
  page,
  agent,
  writes,
}) => {
  await agent.open('/workflows/new');
  const edits = Array.from({ length: 10 }, (_, index) => ({
    op: 'add_node',
    type: 'set',
    name: `Step ${index + 1}`,
    after: index === 0 ? 'Start' : `Step ${index}`,
    params: setting('n', '{{ $json.n * 2 }}'),
  }));
  expect(await agent.data('fg_canvas_edit', { edits })).toMatchObject({
    applied: 10,
    problemCount: 0,
    autosaves: false,
  });
  await expect(page.locator('.react-flow__node')).toHaveCount(11);
  expect(await agent.data('fg_canvas_preview', { node: 'Step 10', input: { n: 1 } })).toMatchObject({
    items: [{ n: 1024 }],
  });

  await builderOn(page).button('Undo').click();
  expect(await agent.data('fg_canvas_read')).toMatchObject({
    nodes: [{ name: 'Start' }],
    connections: [],
    unsavedChanges: false,
  });
  expect(writes).toEqual([]);
});

test('a batch is all or nothing, and its failure names the edit', async ({ agent }) => {
  await agent.open('/workflows/new');
  const edits = [
    { op: 'add_node', type: 'set', name: 'Fetch' },
    { op: 'connect', from: 'Start', to: 'Fech' },
  ];
  expect(await agent.error('fg_canvas_edit', { edits })).toEqual({
    code: 'NOT_FOUND',
    message: "edits[1] failed, so none was applied. No node named 'Fech'. Nodes: Start, Fetch.",
    retryable: false,
  });
  expect(await namesOn(agent)).toEqual(['Start']);
});

test('the catalogue, renaming and turning off', async ({ agent, api }) => {
  const id = await createWorkflow(
    api,
    chain(['set', 'A', setting('x', 1)], ['set', 'B', setting('y', "{{ $('A').item.json.x }}")]),
  );
  await agent.open(`/workflows/${id}/builder`);
  expect(
    (await agent.data('fg_canvas_node_types', { query: 'javascript, list slack messages' })).types.slice(
      0,
      2,
    ),
  ).toMatchObject([
    { type: 'code', title: 'Code', operations: ['all', 'each'] },
    { type: 'slack', operation: 'list_messages', params: expect.stringContaining('channel*') },
  ]);
  expect(await agent.data('fg_canvas_node_types', { type: 'if' })).toMatchObject({
    inputs: ['main'],
    outputs: ['true', 'false'],
  });
  expect(await agent.data('fg_canvas_node_types', { type: 'switch' })).toMatchObject({ portsVary: true });
  expect(await agent.all('fg_canvas_node_types', 'params', { type: 'split_out' })).toContainEqual(
    expect.objectContaining({ name: 'field', holds: 'names' }),
  );
  expect(
    (await agent.all('fg_canvas_node_types', 'params', { type: 'set', operation: 'json' })).map(
      ({ name }) => name,
    ),
  ).toEqual(['operation', 'json', 'nestKeys', 'keepInput', 'only', 'liftKept', 'remove']);

  await agent.data('fg_canvas_rename_node', { node: 'A', name: 'First' });
  expect((await agent.data('fg_canvas_read', { node: 'B', param: 'fields.0.value' })).text).toBe(
    "{{ $('First').item.json.x }}",
  );
  expect((await agent.data('fg_canvas_toggle_node', { node: 'B' })).node).toMatchObject({
    name: 'B',
    disabled: true,
  });
  expect((await agent.data('fg_canvas_preview', { node: 'B' })).items).toEqual([{ x: 1 }]);

  await agent.data('fg_canvas_edit', { edits: [{ op: 'rename_workflow', name: 'Renamed' }] });
  expect((await agent.data('fg_canvas_read')).name).toBe('Renamed');
  // Removing a node is a guarded control, so no edit does it.
  const edits = [{ op: 'remove_node', node: 'B' }];
  expect(await agent.error('fg_canvas_edit', { edits })).toMatchObject({ code: 'INVALID_INPUT' });
});

test('a preview runs no effect: it takes the last run, or says that there is none', async ({
  agent,
  api,
}) => {
  const service = await startLoopbackServer(() => Response.json({ price: 21 }));
  const id = await createActiveWorkflow(
    api,
    chain(
      ['http_request', 'Fetch', { url: service.url }],
      ['set', 'Double', setting('price', '{{ $json.price * 2 }}')],
    ),
  );
  await agent.open(`/workflows/${id}/builder`);
  expect(await agent.data('fg_canvas_preview', { node: 'Double' })).toMatchObject({
    error: { node: 'Fetch' },
    items: [],
  });
  expect(service.requests).toHaveLength(0);

  await runUntil(api, id, 'SUCCEEDED');
  expect(await agent.data('fg_canvas_preview', { node: 'Double' })).toMatchObject({
    items: [{ price: 42 }],
    fromLastRun: ['Start', 'Fetch'],
  });
  await agent.data('fg_canvas_set_param', {
    node: 'Double',
    param: 'fields.0.value',
    value: '{{ nothing() }}',
  });
  expect((await agent.data('fg_canvas_preview', { node: 'Double' })).error).toMatchObject({
    node: 'Double',
    message: expect.stringContaining('nothing'),
  });
  expect(service.requests).toHaveLength(1);
  expect((await agent.data('fg_runs_list', { workflowId: id })).runs).toHaveLength(1);
  await service.close();
});

test("a draft saves itself in the agent's name, and keeps a restore point", async ({ page, agent, api }) => {
  const id = await createWorkflow(api, build());
  await agent.open(`/workflows/${id}/builder`);
  expect(await agent.data('fg_canvas_add_node', { type: 'wait', after: 'Start' })).toMatchObject({
    autosaves: true,
  });
  await agent.data('fg_workflow_open', { workflowId: id });
  await expect(page.getByRole('main').getByText('Browser agent')).toBeVisible();
  const { saved } = (
    await api('query ($id: ID!) { workflow(id: $id) { saved { document restorePoint } } }', { id })
  ).workflow;
  expect([saved.document.nodes.length, saved.restorePoint.nodes.length]).toEqual([2, 1]);
});

test('edits to an active version wait for Save, and hold the agent on the page', async ({
  agent,
  api,
  writes,
}) => {
  const id = await createActiveWorkflow(api, build());
  await agent.open(`/workflows/${id}/builder`);
  expect(await agent.data('fg_canvas_add_node', { type: 'wait', after: 'Start' })).toMatchObject({
    autosaves: false,
  });
  expect(await agent.data('app_get_context')).toMatchObject({ unsavedChanges: true });
  expect(await agent.error('app_navigate', { page: 'home' })).toMatchObject({ code: 'CONFLICT' });
  expect(await agent.error('fg_workflow_open', { workflowId: id })).toMatchObject({ code: 'CONFLICT' });
  const link = await agent.ref('link', 'Runs');
  expect(await agent.error('ui_click', { ref: link })).toMatchObject({ code: 'CONFLICT' });
  expect(await agent.error('ui_press_key', { ref: link, key: 'Enter' })).toMatchObject({ code: 'CONFLICT' });
  expect(writes).toEqual([]);

  await agent.allowed('ui_click', { ref: await agent.ref('button', 'Save') });
  expect(await storedWorkflow(api, id)).toMatchObject({ version: 2, activeVersion: 1 });
});

test('an agent undoes its own edits, and not those of the person', async ({ page, agent }) => {
  await agent.open('/workflows/new');
  await builderOn(page).addAfter('Start', 'wait');
  await agent.data('fg_canvas_add_node', { type: 'set' });
  const undo = { ref: await agent.ref('button', 'Node Start'), key: 'Control+z' };
  await agent.data('ui_press_key', undo);
  expect(await agent.error('ui_press_key', undo)).toMatchObject({ code: 'CONFLICT' });
  expect(await agent.error('ui_click', { ref: await agent.ref('button', 'Undo') })).toMatchObject({
    code: 'CONFLICT',
  });
  expect(await namesOn(agent)).toEqual(['Start', 'Wait']);
});
