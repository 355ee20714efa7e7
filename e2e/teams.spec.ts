import { button, chooseFromMenu, exampleId, fillSignUp, heading, link, rows, signIn } from './pages/support';
import { newAccount, signUp } from './support/account';
import { agentOn, expect, test } from './support/agent';
import { spawnFlowgrid } from './support/server';
import { stopPolling } from './support/waiting';

async function invite(page, email, role) {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Role', { exact: true }).selectOption(role);
  await button(page, 'Create invitation').click();
  return page.getByLabel(`Invitation link for ${email}`).inputValue();
}

const sidebar = (page) => page.getByRole('complementary', { name: 'Sidebar' });

test('an owner invites a viewer and an editor, and their open tabs follow their roles', async ({
  page,
  api,
  browser,
}) => {
  const workflowId = await exampleId(api, 'Route large orders');
  await page.goto('/');
  await link(page, 'Roles').click();

  async function joinAs(role) {
    const account = newAccount();
    const tab = await (await browser.newContext()).newPage();
    await stopPolling(tab);
    await tab.goto(await invite(page, account.email, role));
    await fillSignUp(tab, account);
    await expect(sidebar(tab)).toContainText(role.toLowerCase());
    const agent = agentOn(tab);
    await agent.open(`/workflows/${workflowId}/builder`, 'app_get_context');
    await expect(tab.locator('[data-builder]')).toHaveAttribute('aria-busy', 'false');
    const canvasTools = async () => (await agent.toolNames()).filter((name) => name.startsWith('fg_canvas'));
    return { account, tab, agent, canvasTools };
  }

  const viewer = await joinAs('Viewer');
  expect(await viewer.canvasTools()).toEqual([]);
  for (const tool of ['fg_workflow_run', 'fg_workflow_deactivate'])
    expect(await viewer.agent.error(tool, { workflowId })).toMatchObject({ code: 'FORBIDDEN' });
  expect(await viewer.agent.error('app_navigate', { page: 'roles' })).toMatchObject({ code: 'NEEDS_USER' });
  await viewer.tab.context().close();

  const editor = await joinAs('Editor');
  const { email } = editor.account;
  await expect.poll(editor.canvasTools).toContain('fg_canvas_add_node');
  await page.reload();
  await chooseFromMenu(page, `Role of ${email}: Editor`, 'Viewer');
  await expect(button(page, `Role of ${email}: Viewer`)).toBeVisible();
  expect(await editor.agent.data('app_get_context')).toMatchObject({ role: 'viewer' });
  await expect.poll(editor.canvasTools).toEqual([]);
  await expect(button(editor.tab, 'Save')).toBeHidden();

  await chooseFromMenu(page, `Role of ${email}: Viewer`, 'Remove…');
  await button(page, 'Remove member').click();
  await expect(page.getByRole('list', { name: 'Members' })).not.toContainText(email);
  expect(await editor.agent.error('fg_workflows_search')).toMatchObject({ code: 'NOT_FOUND' });
  await expect(heading(editor.tab)).toHaveText('You are no longer in Main workspace');
  await expect.poll(editor.agent.toolNames).toEqual([]);
  await editor.tab.reload();
  await expect(heading(editor.tab)).toHaveText('You are in no workspace');
  await button(editor.tab, 'Sign out').click();
  await expect(heading(editor.tab)).toHaveText('Sign in to Flowgrid');

  await editor.tab.goto(await invite(page, email, 'Operator'));
  await editor.tab.getByLabel('Password').fill(editor.account.password);
  await button(editor.tab, 'Sign in').click();
  await button(editor.tab, 'Accept invitation').click();
  await expect(sidebar(editor.tab)).toContainText('operator');
  await editor.tab.context().close();

  await button(page, 'Leave workspace…').click();
  await button(page, 'Leave workspace').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('cannot lose its last owner');
});

test('projects and organizations are created, switched and left', async ({ page, agent, api }) => {
  await agent.open('/workflows');
  await chooseFromMenu(page, 'Project: General', 'New project…');
  await page.getByLabel('Name').fill('Sales');
  await button(page, 'Create project').click();
  await expect(page.getByText('No workflows yet')).toBeVisible();
  expect(await agent.data('app_get_context')).toMatchObject({ project: { name: 'Sales' } });
  expect(await agent.data('fg_workflows_search')).toMatchObject({ total: 4 });

  await link(page, 'New workflow').click();
  await button(page, 'Save').click();
  await expect(page).toHaveURL(/\/builder$/);
  await agent.data('fg_workflow_open', { workflowId: await exampleId(api, 'Route large orders') });
  await chooseFromMenu(page, 'More actions', 'Move to project…');
  const moving = await agent.ask('ui_click', { ref: await agent.ref('button', 'Move workflow') });
  await expect(agent.dialog).toContainText(/move a workflow.*General.*Sales/);
  expect(await moving.allow()).toMatchObject({ ok: true });
  await link(page, 'Workflows').click();
  await expect(rows(page, 'Workflows')).toHaveCount(2);
  await page.getByLabel('Project', { exact: true }).selectOption('All projects');
  await expect(rows(page, 'Workflows')).toHaveCount(5);

  await chooseFromMenu(page, 'Project: Sales', 'Delete project…');
  await button(page, 'Delete project').click();
  await expect(button(page, 'Project: General')).toBeVisible();
  await expect(rows(page, 'Workflows')).toHaveCount(5);

  await chooseFromMenu(page, 'Workspace: Main workspace', 'New organization…');
  await page.getByLabel('Name').fill('Second company');
  await button(page, 'Create organization').click();
  await expect(button(page, 'Project: General')).toBeVisible();
  await link(page, 'Settings').click();
  await page.getByLabel('Organization name').fill('Renamed company');
  await button(page, 'Save the organization').click();
  await expect(page.getByText('Organization name saved')).toBeVisible();
  expect(await agent.data('app_get_context')).toMatchObject({ organization: { name: 'Renamed company' } });
});

test('a person changes their name and password, and signs out another device', async ({
  page,
  account,
  request,
}) => {
  const signInElsewhere = (password) =>
    request.post('/api/auth/sign-in/email', {
      data: { email: account.email, password },
      headers: { 'x-forwarded-for': '192.0.2.1', 'x-flowgrid-client-address': '192.0.2.1' },
    });
  await expect(await signInElsewhere(account.password)).toBeOK();
  await page.goto('/');
  await chooseFromMenu(page, 'Account menu', 'Account');
  const devices = page.getByRole('list', { name: 'Devices' }).getByRole('listitem');
  await expect(devices).toHaveText([/This device/, /from 127\.0\.0\.1/]);
  await button(page, 'Sign out all other devices').click();
  await expect(devices).toHaveCount(1);

  await page.getByLabel('Account name').fill('New Name');
  await button(page, 'Save').click();
  await expect(sidebar(page)).toContainText('New Name');
  await page.getByLabel('Current password').fill(account.password);
  await page.getByLabel('New password').fill('a new password');
  await button(page, 'Change password').click();
  await expect(page.getByText('Password changed')).toBeVisible();
  await expect(await signInElsewhere('a new password')).toBeOK();
});

test.describe('signed out', () => {
  test.use({ signedIn: false });

  test('with no e-mail, the command lets a locked-out owner in, whether or not the server runs', async ({
    page,
    startServer,
  }) => {
    const server = await startServer();
    const { email } = await signUp(page.request, server.url);
    async function reset(address) {
      const command = spawnFlowgrid({ FLOWGRID_DATA_DIR: server.dataDir }, ['reset-password', address]);
      return { exitCode: await command.exitCode, output: command.output() };
    }
    async function resetAndSignIn(beforeSignIn = async () => {}) {
      await page.goto('about:blank');
      const { exitCode, output } = await reset(email);
      expect(exitCode, output).toBe(0);
      await beforeSignIn();
      await page.goto(server.url);
      await signIn(page, { email, password: /password for \S+: (\S+)/.exec(output)[1] });
      await expect(sidebar(page)).toContainText('owner');
    }

    await page.goto(`${server.url}/forgot-password`);
    await expect(page.getByRole('main')).toContainText('flowgrid reset-password');
    expect(await reset('nobody@example.test')).toEqual({
      exitCode: 1,
      output: "flowgrid: no account has the address 'nobody@example.test'.\n",
    });
    await resetAndSignIn();
    await server.stop();
    await resetAndSignIn(() => server.restart());
  });
});
