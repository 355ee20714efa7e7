import { newId } from '@/lib/base/ids';
import { catalogue } from '@/lib/catalogue/catalogue';
import { rss } from '@/lib/nodes/rss-read/testing/feeds';
import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { emptyDocument } from '@/lib/workflow/document';
import { applyEdits } from '@/lib/workflow/edits/apply-edits';
import { add, build } from '@/lib/workflow/testing/build';
import { expect, test } from './support/agent';
import { builderOn, createWorkflow } from './support/builder';

const PAGE = '<h1>Thanks</h1><script>document.title = "origin " + origin</script>';

const documentFor = (path) =>
  applyEdits(catalogue, emptyDocument('Take orders'), [
    add('webhook', 'Order', { path, method: 'GET', respond: 'respond_node' }),
    add(
      'respond',
      'Thank',
      { respondWith: 'text', text: PAGE, contentType: 'text/html' },
      { after: 'Order' },
    ),
    add('schedule', 'Weekdays', { mode: 'cron', cron: '30 9 * * MON-FRI', timeZone: 'Europe/Berlin' }),
    add('failure_trigger', 'On failure', { watch: 'chosen', workflows: [{}] }),
  ]).document;

test('triggers are tried on the canvas, activated with the person’s consent, and shown', async ({
  page,
  api,
  agent,
  request,
}) => {
  const path = `orders-${newId()}`;
  const id = await createWorkflow(api, documentFor(path));
  const builder = builderOn(page);
  await agent.open(`/workflows/${id}/builder`);

  await builder.node('On failure').click();
  await builder.select('Workflow 1 Workflow').selectOption({ label: 'Take orders' });
  await builder.node('Weekdays').click();
  await expect(page.getByRole('region', { name: 'Next times' }).getByRole('listitem')).toHaveText(
    Array(5).fill(/09:30/),
  );

  await builder.button('Fit to view').click();
  await builder.node('Order').click();
  await expect(builder.field('Live URL')).toBeInViewport();
  const testUrl = await builder.field('Test URL').inputValue();
  await (await agent.ask('ui_click', { ref: await agent.ref('button', 'Listen for a test event') })).deny();
  expect((await request.get(testUrl)).status()).toBe(404);
  await builder.button('Listen for a test event').click();
  await builder.expectStatus('Listening for a request at the test URL…');
  await agent.data('fg_canvas_set_param', { node: 'Thank', param: 'status', value: 201 });
  expect((await request.get(testUrl)).status()).toBe(200);
  await builder.expectStatus(/^Test run succeeded/);
  await expect(page.getByText("The draft from 'Order', not a live run")).toBeVisible();
  await builder.button('Fit to view').click();
  await builder.node('Thank').click();
  await expect(page.getByRole('region', { name: 'Answer' })).toContainText(/200.*text\/html.*<h1>Thanks/);

  const question = await agent.ask('ui_click', { ref: await agent.ref('button', 'Activate') });
  await expect(agent.dialog).toContainText(`GET /webhook/${path}, for anyone who knows the URL`);
  expect(await question.allow()).toMatchObject({ ok: true });

  await agent.open(`/workflows/${id}`);
  await expect(page.getByRole('region', { name: 'Triggers' })).toContainText('Next run');
  const rival = await createWorkflow(api, build([add('webhook', 'Same path', { path })]));
  expect(await agent.error('fg_workflow_activate', { workflowId: rival })).toMatchObject({
    code: 'CONFLICT',
    message: expect.stringContaining("'Take orders' already answers"),
  });

  const response = await page.goto(await builder.field('URL of Order').inputValue());
  expect(response.status()).toBe(201);
  await expect(page).toHaveTitle('origin null');
});

test('a feed is sampled on the canvas, and a check that fails shows for people and agents', async ({
  page,
  api,
  agent,
}) => {
  let isDown = false;
  const feed = await startLoopbackServer(() =>
    isDown ? new Response('', { status: 503 }) : new Response(rss([{ guid: 1, title: 'Harbour reopens' }])),
  );
  try {
    const { document } = applyEdits(catalogue, emptyDocument('Local news'), [
      add('rss_trigger', 'News', { url: `${feed.url}/feed.xml` }),
    ]);
    const workflowId = await createWorkflow(api, document);
    const builder = builderOn(page);
    await agent.open(`/workflows/${workflowId}/builder`);
    await builder.node('News').click();
    await builder.button('Execute step').click();
    await expect(page.getByText('Harbour reopens').first()).toBeVisible();
    const preview = await agent.data('fg_canvas_preview', { node: 'News' });
    expect([JSON.stringify(preview).includes('Harbour reopens'), feed.requests.length]).toEqual([true, 1]);

    isDown = true;
    const error = expect.stringContaining('/feed.xml answered 503');
    expect(await (await agent.ask('fg_workflow_activate', { workflowId })).allow()).toMatchObject({
      ok: true,
    });
    await expect
      .poll(async () => (await agent.data('fg_workflow_get', { workflowId })).checks)
      .toMatchObject([{ node: 'News', error }]);
    await agent.open('/');
    await page.getByRole('link', { name: 'Local news has a failing trigger' }).click();
    await expect(page.getByRole('region', { name: 'Triggers' })).toContainText('The last check failed');
    await api(`mutation { deactivateWorkflow(id: "${workflowId}") { id } }`);
  } finally {
    await feed.close();
  }
});
