import { build } from '@/lib/workflow/testing/build';
import { builderOn, createWorkflow, storedWorkflow } from './support/builder';
import { expect, test } from './support/test';

test.use({ webmcp: false });

const autosaveSwitch = (page) => page.getByRole('switch', { name: 'Auto-save drafts' });

test('the first Save keeps the builder as it is, and the next new workflow is fresh', async ({ page }) => {
  const builder = builderOn(page);
  await page.goto('/workflows/new');
  await builder.addAfter('Start', 'wait');
  await page.keyboard.press('Control+s');
  await expect(page).toHaveURL(/\/workflows\/\w+\/builder$/);
  await expect(builder.field('Seconds')).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect(builder.node('Wait')).toBeHidden();
  await page.keyboard.press('Control+y');

  await page.getByRole('link', { name: 'New workflow' }).click();
  await builder.expectStatus('Not saved yet');
  await expect(builder.node('Wait')).toBeHidden();

  await builder.addAfter('Start', 'code');
  await page.getByRole('link', { name: 'New workflow' }).click();
  await builder.button('Discard changes').click();
  await builder.expectStatus('Not saved yet');
  await page.goBack();
  await expect(builder.node('Wait')).toBeVisible();
});

test('a draft saves itself, also after a dropped connection; an active version waits', async ({
  page,
  api,
  context,
}) => {
  const id = await createWorkflow(api, build());
  const builder = builderOn(page);
  await builder.open(id);
  await context.setOffline(true);
  await builder.type('Workflow name', 'Typed offline');
  await builder.expectStatus('Save failed');
  await context.setOffline(false);
  await expect
    .poll(async () => (await storedWorkflow(api, id)).name, { timeout: 20_000 })
    .toBe('Typed offline');

  await builder.button('Activate').click();
  await expect(page.getByRole('main').getByText('Version 1 is active')).toBeVisible();
  await builder.type('Workflow name', 'Second');
  await page.getByRole('link', { name: 'Back to the workflow' }).click();
  await builder.button('Keep editing').click();
  await builder.button('Save').click();
  await builder.expectStatus('Saved');
  expect(await storedWorkflow(api, id)).toMatchObject({ name: 'Second', version: 2, activeVersion: 1 });
});

test('of two tabs on one draft, the later lets the person choose', async ({ page, api, context }) => {
  const id = await createWorkflow(api, build());
  const [first, second] = [builderOn(page), builderOn(await context.newPage())];
  await first.open(id);
  await second.open(id);
  await first.type('Workflow name', 'First');
  await first.expectStatus('Saved');

  await second.type('Workflow name', 'Second');
  await second.expectStatus('Save conflict');
  expect((await storedWorkflow(api, id)).name).toBe('First');
  await second.button('Overwrite it').click();
  await second.expectStatus('Saved');

  await first.type('Workflow name', 'First again');
  await first.button('Load the newer version').click();
  await expect(first.field('Workflow name')).toHaveValue('Second');
  await first.button('Undo').click();
  await first.expectStatus('Saved');
  expect((await storedWorkflow(api, id)).name).toBe('First again');
});

test('edits left behind by Back are saved to their own workflow', async ({ page, api }) => {
  const [a, b] = [
    await createWorkflow(api, build([], 'Alpha')),
    await createWorkflow(api, build([], 'Beta')),
  ];
  const builder = builderOn(page);
  // With no Navigation API, Back cannot be held; nor can a second press of it in any browser.
  await page.addInitScript(() => Object.defineProperty(window, 'navigation', { value: undefined }));
  await builder.open(a);
  await autosaveSwitch(page).click();
  await page.getByRole('link', { name: 'Workflows', exact: true }).click();
  await page.getByRole('link', { name: 'Beta' }).first().click();
  await page.locator(`a[href="/workflows/${b}/builder"]`).first().click();
  await expect(autosaveSwitch(page)).not.toBeChecked();
  await builder.type('Workflow name', 'Beta, edited');

  for (let step = 0; step < 3; step++) await page.goBack();
  await expect(builder.field('Workflow name')).toHaveValue('Alpha');
  await builder.button('Save changes').click();
  await expect.poll(async () => (await storedWorkflow(api, b)).name).toBe('Beta, edited');
  expect(await storedWorkflow(api, a)).toMatchObject({ name: 'Alpha', revision: 1 });
  await expect(builder.field('Workflow name')).toHaveValue('Alpha');
});
