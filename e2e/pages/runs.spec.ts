import { chain } from '@/lib/workflow/testing/build';
import { expectAccessible } from '../support/axe';
import { createActiveWorkflow, runUntil } from '../support/records';
import { expect, test } from '../support/test';
import { button, chooseFromMenu, exampleId, link, rows, startRun } from './support';

const runStatus = (page) => page.locator('main header').getByRole('status');

test('Run leads to the run, where each branch of a step can be read', async ({ page, api }) => {
  await page.goto(`/workflows/${await exampleId(api, 'Route large orders')}`);
  await button(page, 'Run').click();
  await expect(runStatus(page)).toHaveText('Succeeded');

  await page.getByRole('button', { name: 'Node Large order?' }).click();
  await expect(rows(page, 'Step output')).toHaveText([/1041/, /1043/]);
  await button(page, 'false · 2').click();
  await expect(rows(page, 'Step output')).toHaveText([/1042/, /1044/]);
  await page.getByRole('tab', { name: 'Input' }).click();
  await expect(rows(page, 'Step input')).toHaveCount(4);
});

test('a run takes JSON input, and its items are paged', async ({ page, api }) => {
  const code = 'return Array.from({ length: $input.first().json.count }, (_, index) => ({ index }));';
  const id = await createActiveWorkflow(api, chain(['code', 'Count', { code }]));
  await page.goto(`/workflows/${id}`);
  await chooseFromMenu(page, 'More actions', 'Run with input…');
  const input = page.getByRole('textbox', { name: 'Input' });
  await input.fill('{count: 30}');
  await button(page, 'Start run').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('not valid JSON');
  await input.fill('{"count": 30}');
  await button(page, 'Start run').click();

  await expect(page.getByText('30 items', { exact: true }).last()).toBeVisible();
  await page.getByRole('textbox', { name: 'Go to output item' }).fill('30');
  await button(page, 'JSON view of the output').click();
  await expect(page.getByRole('region', { name: 'Items of the output' })).toContainText('"index": 29');
});

test('a failed run is found from Home, and shows its error and logs', async ({ page, api }) => {
  const code = 'console.log("checking stock"); throw new Error("Out of stock");';
  await startRun(api, await createActiveWorkflow(api, chain(['code', 'Reserve', { code }])));
  await startRun(api, await exampleId(api, 'Revenue by region'));
  await page.goto('/runs');
  await expect(rows(page, 'Runs')).toHaveText([/Succeeded/, /Failed/]);
  await button(page, 'Workflow: Any workflow').click();
  await page.getByRole('searchbox', { name: 'Search workflows' }).fill('revenue');
  await button(page, 'Revenue by region').click();
  await expect(rows(page, 'Runs')).toHaveText([/Revenue by region.*Test Owner/]);

  await link(page, 'Home').click();
  await expect(page.getByRole('region', { name: 'Needs attention' })).toContainText(
    /is failing.*Out of stock/,
  );
  await page.getByRole('link', { name: '2 runs, 1 succeeded, 1 failed' }).click();
  await expect(rows(page, 'Runs')).toHaveCount(2);
  await page.getByRole('searchbox', { name: 'Search errors' }).fill('out of');
  await expect(page).toHaveURL(/error=out/);
  await page.reload();
  await expect(rows(page, 'Runs')).toHaveText([/Test workflow/]);
  await rows(page, 'Runs').getByRole('link').click();
  await expect(page.getByRole('main').getByRole('alert')).toHaveText(/Failed at Reserve.*Out of stock/);
  await page.getByRole('tab', { name: 'Logs' }).click();
  await expect(page.getByRole('tabpanel')).toHaveText('checking stock');
});

test('a value leads to its run and the failing item, and a text inside a workflow to its node', async ({
  page,
  api,
}) => {
  const message = 'Order {{ $json.order }} is on hold';
  const id = await createActiveWorkflow(api, chain(['stop_and_error', 'Refuse', { message }]));
  for (const order of [70412, 70413]) await runUntil(api, id, 'FAILED', { order });
  await page.goto('/runs');
  await page.getByRole('searchbox', { name: 'Find a value' }).fill('70412');
  await expect(page.getByText('1 found in all 2 runs')).toBeVisible();
  await link(page, 'Start order 70412').click();
  await expect(page.getByRole('region', { name: 'The item, from Start' })).toContainText('"order": 70412');
  await expect(page.getByRole('region', { name: 'Parameters, as resolved' })).toContainText(
    `Order 70412 is on hold${message}`,
  );

  await link(page, 'Workflows').click();
  await page.getByLabel('Search workflows').fill('is on hold');
  await button(page, 'Show where').click();
  await expect(rows(page, 'Workflows')).toHaveText([/Test workflow/]);
  await expectAccessible(page);
  await link(page, `Refuse message ${message}`).click();
  await expect(page).toHaveURL(/\/builder\?node=/);
});

test('a waiting run is cancelled, and an open list follows', async ({ page, context, api }) => {
  const id = await createActiveWorkflow(api, chain(['wait', 'Pause', { seconds: 3600 }]));
  const runId = await startRun(api, id);
  const list = await context.newPage();
  await list.goto('/runs');
  await expect(rows(list, 'Runs')).toHaveText([/Waiting/]);

  await page.bringToFront();
  await page.goto(`/runs/${runId}`);
  await button(page, 'Cancel run').click();
  await expect(runStatus(page)).toHaveText('Cancelled');
  await expect(button(page, 'Cancel run')).toHaveCount(0);
  await expect(rows(list, 'Runs')).toHaveText([/Cancelled/]);
});
