import { chain } from '@/lib/workflow/testing/build';
import { expect, test } from '../support/agent';
import { createActiveWorkflow } from '../support/records';

const setting = (name, value) => ({ fields: [{ name, value }], keepInput: false });

test('a webhook is built, tested and shipped with no snapshot, and the person chooses where a test starts', async ({
  page,
  agent,
  writes,
}) => {
  await agent.open('/');
  const opened = await agent.data('app_navigate', { page: 'new-workflow' });
  expect(opened.toolsAdded).toContain('fg_workflow_test');
  expect(opened).toMatchObject({ nodes: [{ name: 'Start' }], buttons: { Save: expect.any(String) } });
  const edits = [
    {
      op: 'add_node',
      type: 'webhook',
      name: 'Hook',
      params: { path: `in-${Date.now()}`, respond: 'last_node' },
    },
    { op: 'add_node', type: 'set', name: 'Double', after: 'Hook', params: setting('n', '{{ $json.n * 2 }}') },
  ];
  expect(await agent.data('fg_canvas_edit', { edits })).toMatchObject({
    note: "The new trigger took the place of 'Start'.",
    warnings: [{ node: 'Double', message: expect.stringContaining('no field n.') }],
  });
  await agent.data('fg_canvas_set_param', {
    node: 'Double',
    param: 'fields.0.value',
    value: '{{ $json.body.n * 2 }}',
  });
  expect(await (await agent.ask('fg_workflow_test', { input: { n: 2 } })).deny()).toMatchObject({
    error: { code: 'CANCELLED' },
  });
  expect(writes).toEqual([]);
  expect(await agent.allowed('fg_workflow_test', { input: { n: 2 } })).toMatchObject({
    status: 'SUCCEEDED',
    answer: { status: 200, body: [{ n: 4 }] },
  });
  const { deny } = await agent.ask('fg_workflow_test', { input: { query: 'shoes' } });
  await expect(agent.dialog).toContainText('"body":{"query":"shoes"}');
  await deny();
  expect(await agent.error('fg_workflow_activate', { save: true, run: {} })).toMatchObject({
    code: 'CONFLICT',
  });
  expect(await agent.allowed('fg_workflow_activate', { save: true })).toMatchObject({
    status: 'ACTIVE',
    version: 1,
  });

  await agent.data('fg_canvas_edit', {
    edits: [
      { op: 'add_node', type: 'schedule', name: 'Nightly' },
      { op: 'add_node', type: 'no_op', name: 'Rest', after: 'Nightly' },
    ],
  });
  await page.getByRole('button', { name: 'More ways to run' }).click();
  await page.getByRole('menuitemradio', { name: 'Nightly' }).click();
  const sent = page.waitForRequest((request) => /mutation TestWorkflow/.test(request.postData() ?? ''));
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  const { trigger, document } = (await sent).postDataJSON().variables;
  expect(document.nodes.find(({ id }) => id === trigger).name).toBe('Nightly');
});

test('a step leaves a live workflow, which is saved, activated and run behind one dialog', async ({
  agent,
  api,
}) => {
  const workflowId = await createActiveWorkflow(
    api,
    chain(
      ['set', 'One', setting('n', '{{ $json.n + 1 }}')],
      ['set', 'Ten', setting('n', '{{ $json.n * 10 }}')],
      ['no_op', 'End'],
    ),
  );
  await agent.open('/');
  const { nodes } = await agent.data('fg_workflow_open', { workflowId, view: 'builder' });
  expect(await agent.allowed('ui_press_key', { ref: nodes[2].ref, key: 'Delete' })).toMatchObject({
    removed: ["'Ten'", "'One' → 'Ten'", "'Ten' → 'End'"],
    connected: ["'One' → 'End'"],
  });
  const cut = { edits: [{ op: 'disconnect', from: 'One', to: 'End' }] };
  expect(await (await agent.ask('fg_canvas_edit', cut)).deny()).toMatchObject({
    error: { code: 'CANCELLED' },
  });
  expect((await agent.data('fg_canvas_read')).connections).toHaveLength(2);
  await agent.allowed('fg_canvas_edit', cut);
  expect(await agent.error('fg_canvas_edit', cut)).toMatchObject({ code: 'NOT_FOUND' });

  const { allow } = await agent.ask('fg_workflow_activate', {
    workflowId,
    save: true,
    run: { n: 1 },
    waitSeconds: 15,
  });
  for (const words of ['save and activate a workflow, and run it', "Removes 'Ten'", '{"n":1}'])
    await expect(agent.dialog).toContainText(words);
  expect((await allow()).data).toMatchObject({
    status: 'ACTIVE',
    version: 2,
    runStatus: 'SUCCEEDED',
    items: [{ n: 2 }],
  });
  expect((await agent.data('app_navigate', { page: 'runs' })).toolsRemoved).toContain('fg_canvas_edit');
});
