// Makes the pictures in docs/images: `npm run screenshots`.
import { expect, test } from '../support/agent';

test.use({ viewport: { width: 1440, height: 720 }, deviceScaleFactor: 1.5 });

for (const colorScheme of ['light', 'dark'] as const) {
  test(`an agent at work in the builder, ${colorScheme}`, async ({ page, agent }) => {
    await page.emulateMedia({ colorScheme });
    await agent.open('/');
    await page.getByRole('button', { name: 'Agent activity' }).click();
    const [{ id: workflowId }] = (await agent.data('fg_workflows_search', { query: 'large orders' }))
      .workflows;
    await agent.data('fg_workflow_open', { workflowId, view: 'builder' });
    await agent.data('fg_canvas_set_param', {
      node: 'Large order?',
      param: 'conditions.0.right',
      value: 600,
    });
    await agent.data('fg_canvas_preview', { node: 'Needs review' });
    await agent.click('button', 'Fit to view');
    await agent.allowed('ui_click', { ref: await agent.ref('button', 'Run') });
    await expect(
      page
        .getByRole('main')
        .getByText(/succeeded/i)
        .first(),
    ).toBeVisible();
    await page.mouse.move(700, 700);
    await page.screenshot({ path: `docs/images/builder-${colorScheme}.png`, animations: 'disabled' });

    const question = await agent.ask('ui_click', { ref: await agent.ref('button', 'Activate') });
    await expect(agent.dialog.getByRole('button', { name: 'Allow' })).toBeEnabled();
    await page.screenshot({ path: `docs/images/confirm-${colorScheme}.png`, animations: 'disabled' });
    await question.deny();
  });
}
