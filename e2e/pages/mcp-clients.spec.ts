import { once } from 'node:events';
import { createServer } from 'node:http';
import { oauthClient } from '@/lib/server/auth/testing/oauth-client';
import { apiFor, signUp } from '../support/account';
import { expectAccessible } from '../support/axe';
import { expect, test } from '../support/test';
import { signIn } from './support';

test.use({ signedIn: false });

const callback = createServer((_, response) => response.end('Back in the client'));
test.beforeAll(() => once(callback.listen(0, '127.0.0.1'), 'listening'));
test.afterAll(() => void callback.close());

test('a person signs in, denies and then allows an MCP client, and revokes it', async ({
  page,
  request,
  server,
  account,
}) => {
  await signUp(request, server.url, account);
  for (const name of ['Lab', 'Shop'])
    await apiFor(request, server.url)(`mutation { createWorkspace(name: "${name}") { id } }`);
  const redirectUrl = `http://127.0.0.1:${callback.address().port}/callback`;
  const client = oauthClient(`${server.url}/api/mcp`, { redirectUrl });
  const authorizationUrl = String(await client.begin());

  await page.goto(authorizationUrl);
  await signIn(page, account);
  await expect(page.getByRole('heading', { name: "Connect 'Desk client'?" })).toBeVisible();
  await expect(page.getByRole('main')).toContainText('Unverified client');
  await expect(page.getByRole('main')).toContainText(redirectUrl);
  const unticked = page.getByRole('checkbox', { checked: false });
  await expect(unticked).toHaveCount(2);
  await expect(unticked.first()).toHaveAccessibleName(/mcp:consequential/);
  await expect(unticked.last()).toHaveAccessibleName(/mcp:workflows/);
  await expectAccessible(page);

  const allow = page.getByRole('button', { name: 'Allow' });
  await allow.evaluate((button) => button.click());
  await expect(page.getByRole('main')).toContainText('needs a real click');
  await page.getByRole('button', { name: 'Deny' }).click();
  await expect(page).toHaveURL(/\/callback\?error=access_denied/);

  const consentPage = await page.goto(authorizationUrl);
  expect(consentPage.headers()['x-frame-options']).toBe('DENY');
  await page.getByLabel('Workspace').selectOption({ label: 'Lab' });
  await page.getByRole('checkbox', { name: /workflows:write/ }).uncheck();
  expect(await page.webmcp.tools()).toEqual([]);
  await allow.click();
  await expect(page).toHaveURL(/\/callback\?code=/);
  await client.finish(page.url());
  const tools = await client.tools();
  expect(tools).toContain('fg_workflows_search');
  for (const name of ['fg_draft_create', 'fg_workflow_run']) expect(tools).not.toContain(name);

  await page.goto('/account');
  await expect(page.getByRole('list', { name: 'Connected clients' })).toContainText('Last used');
  await page.getByRole('button', { name: 'Revoke Desk client in Lab' }).click();
  await expect(page.getByText('No client is connected')).toBeVisible();
  await expect(client.tools()).rejects.toThrow('Unauthorized');
});
