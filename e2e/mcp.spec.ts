import { oauthClient } from '@/lib/server/auth/testing/oauth-client';
import { connectMcp } from '@/lib/server/mcp/testing/connect';
import { add, build } from '@/lib/workflow/testing/build';
import { builderOn, createWorkflow } from './support/builder';
import { expect, test } from './support/test';

test('an MCP client builds with a key from the page, and the person sees what it did', async ({
  page,
  server,
}) => {
  await page.goto('/api-keys');
  const address = await page.getByText(`${server.url}/api/mcp`).innerText();
  await page.getByRole('button', { name: 'New API key' }).click();
  await page.getByLabel('Name').fill('Laptop');
  await expect(page.getByRole('checkbox', { name: /mcp:consequential.*will not ask you/ })).not.toBeChecked();
  await page.getByRole('checkbox', { name: /workflows:write/ }).check();
  await page.getByRole('button', { name: 'Create key' }).click();
  const token = await page.getByLabel(/New key/).inputValue();

  const current = await connectMcp(address, token);
  const earlier = await connectMcp(address, token, 'legacy');
  const { workflowId, revision } = await current.ok('fg_draft_create', { name: 'Built remotely' });
  const edits = [{ op: 'add_node', type: 'wait', name: 'Breathe', after: 'Start' }];
  await earlier.ok('fg_draft_edit', { workflowId, revision, edits });
  expect(await current.error('fg_workflow_activate', { workflowId })).toMatchObject({ code: 'FORBIDDEN' });

  await page.goto('/audit');
  await expect(page.getByRole('row', { name: /fg_workflow_activate/ })).toContainText(
    /FORBIDDEN.*MCP client.*Laptop/,
  );

  const builder = builderOn(page);
  await builder.open(workflowId);
  const added = builder.node('Breathe');
  await expect(added).toBeVisible();
  await page.getByRole('button', { name: /Restore the draft from before/ }).click();
  await expect(added).toBeHidden();
});

test('a workflow is tried as a tool in the builder, published, and called through OAuth', async ({
  page,
  api,
  server,
}) => {
  const fields = [{ name: 'text', value: 'Hello {{ $json.who }}' }];
  const document = build([
    { op: 'remove_node', node: 'Start' },
    add('mcp_trigger', 'Tool', { name: 'greet', description: 'Greets someone.' }),
    add('set', 'Say', { fields, keepInput: false }, { after: 'Tool' }),
  ]);
  const builder = builderOn(page);
  await builder.open(await createWorkflow(api, document));
  await builder.node('Tool').click();
  const address = await builder.field('Address for MCP clients').inputValue();
  const describe = async (who) => {
    await builder.field('Input schema').fill(JSON.stringify({ type: 'object', properties: { who } }));
  };
  await describe({ type: 'text' });
  await expect(builder.details).toContainText('The input schema is not valid');
  await describe({ type: 'string', examples: ['Ada'] });
  await expect(builder.details).not.toContainText('The input schema is not valid');
  await builder.button('Run').click();
  await builder.expectStatus(/^Test run succeeded/);
  await builder.button('Activate').click();
  await expect(page.getByRole('main').getByText('Version 1 is active')).toBeVisible();

  const client = oauthClient(address, { redirectUrl: `${server.url}/callback` });
  await page.route('**/callback?*', (route) => route.fulfill({ body: 'Back in the client' }));
  await page.goto(String(await client.begin()));
  for (const name of [/mcp:consequential.*will not ask/, /mcp:workflows/])
    await page.getByRole('checkbox', { name }).check();
  await builder.button('Allow').click();
  await expect(page).toHaveURL(/\/callback\?code=/);
  await client.finish(page.url());
  expect((await client.call('greet', { who: 'Grace' })).data.result).toEqual({ text: 'Hello Grace' });
});
