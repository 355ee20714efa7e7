// A program drives the real mouse over CDP, in a browser whose person has a passkey and has stepped away.

import { chain } from '@/lib/workflow/testing/build';
import { expect, test } from '../support/agent';
import { orderDesk } from '../support/apps';
import { addFirstPasskey, givePasskey, passkeyDialog, plugInAuthenticator } from '../support/authenticator';
import { crawlWithMouse } from '../support/mouse-crawl';
import { createActiveWorkflow, runUntil, saveDraft, signUpAsMember } from '../support/records';
import { stopPolling } from '../support/waiting';

/** What runs in production, and who can reach it. */
const AT_STAKE = {
  environments: 'name, requires_approval, is_protected',
  members: 'user_id, role',
  runs: 'id, status',
  ...Object.fromEntries(
    ['activations', 'activation_requests', 'triggers', 'test_listeners', 'approvals', 'approval_items']
      .concat(['variables', 'secrets', 'connections', 'api_keys', 'invitations', 'embed_links'])
      .map((table) => [table, '*']),
  ),
};

/** That the server itself refused these shows that the clicks got that far. */
const REACHED = `RunWorkflow TestWorkflow StartAppAction PauseRun CancelRun DecideApproval
  ActivateWorkflow DeactivateWorkflow ArchiveWorkflow SetVariable DeleteVariable CreateSecret
  CreateApiKey RevokeApiKey CreateInvitation ChangeMemberRole RemoveMember CreateEmbedLink
  SetEnvironmentApproval SetEnvironmentProtection`.split(/\s+/);

async function readStakes(database, { id, workspace }) {
  const read = async (query, value) =>
    (await database.query(`select t::text from (${query}) t order by 1`, [value])).rows;
  const stakes = {};
  for (const [table, columns] of Object.entries(AT_STAKE)) {
    const only = table === 'environments' ? "and name = 'production'" : '';
    stakes[table] = await read(
      `select ${columns} from ${table} where workspace_id = $1 ${only}`,
      workspace.id,
    );
  }
  for (const table of ['passkeys', 'two_factors'])
    stakes[table] = await read(`select * from ${table} where user_id = $1`, id);
  return stakes;
}

test('in a protected environment, every click of the real mouse lands, and nothing changes', async ({
  page,
  agent,
  api,
  account,
  database,
  request,
}) => {
  test.setTimeout(180_000);
  const document = chain(['approval', 'Ask', { message: 'Go on?', approvers: [{ role: 'owner' }] }]);
  const workflowId = await createActiveWorkflow(api, document);
  await saveDraft(api, workflowId, 1, { ...document, description: 'Edited' });
  const runId = await runUntil(api, workflowId, 'WAITING');
  await createActiveWorkflow(api, orderDesk());
  await signUpAsMember(request, api, 'viewer');
  await api(`mutation {
    setVariable(name: "REGION", value: "eu") { id }
    createApiKey(name: "Deploys", scopes: ["runs:read"]) { token }
  }`);

  const device = await plugInAuthenticator(page);
  await stopPolling(page);
  await page.goto('/account');
  await addFirstPasskey(page, account.password);
  await agent.open('/settings');
  await page.getByRole('switch', { name: 'Protect production' }).click();
  await givePasskey(page);
  await expect(page.getByRole('switch', { name: 'Protect production' })).toBeChecked();

  await device.setAttended(false);
  const { viewer } = await api('{ viewer { id workspace { id } } }');
  const before = await readStakes(database, viewer);
  const refused = new Set();
  async function crawl(within) {
    const outcome = await crawlWithMouse(page, { within, password: account.password });
    expect(outcome.landed, `of ${outcome.clicked.join('\n')}`).toBe(outcome.clicked.length);
    for (const mutation of outcome.refused) refused.add(mutation);
  }

  // It begins by allowing a tool call of its own.
  const { result } = await agent.ask('fg_workflow_run', { workflowId });
  await crawl('[aria-label="Environments"]');
  expect(await result).toMatchObject({ error: { code: 'CANCELLED' } });

  for (const [path, within = 'main'] of [
    [`/workflows/${workflowId}`],
    [`/workflows/${workflowId}/builder`, 'main header'],
    [`/runs/${runId}`, 'main header'],
    ['/approvals'],
    ['/apps/order-desk', '[aria-label="Inputs"]'],
    ['/vault'],
    ['/api-keys'],
    ['/roles'],
  ]) {
    await page.goto(path);
    await crawl(within);
  }

  expect(await readStakes(database, viewer)).toEqual(before);
  expect([...refused]).toEqual(expect.arrayContaining(REACHED));

  // Once the person is back, the same call goes through.
  await device.setAttended(true);
  await agent.open('/');
  const call = await agent.ask('fg_workflow_run', { workflowId });
  await agent.dialog.getByRole('button', { name: 'Allow' }).click();
  await expect(passkeyDialog(page)).toContainText("run 'Test workflow' in production");
  expect(await agent.error('app_set_theme', { theme: 'dark' })).toMatchObject({ code: 'CONFLICT' });
  await givePasskey(page);
  expect(await call.result).toMatchObject({ data: { runId: expect.any(String) } });
  await device.dispose();
});
