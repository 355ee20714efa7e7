import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { createWorkflow, newAccount, startRun, startTestApp } from '@/graphql/testing/app';
import { MAX_EXPORTED_EVENTS } from '@/lib/base/terms/audit';
import { connectDatabase } from '@/lib/platform/db/client';
import { createLogger } from '@/lib/platform/log';
import { build, chain } from '@/lib/workflow/testing/build';
import { nothing } from '../inputs';
import { defineWrite } from '../service';

let app;
beforeAll(async () => {
  app = await startTestApp({ FLOWGRID_OPEN_SIGNUP: '1' });
});
afterAll(() => app.stop());

const PAGE = `query ($filter: AuditFilter, $limit: Int, $after: String) {
  auditEvents(filter: $filter, limit: $limit, after: $after) {
    items { id at action channel confirmation details count user { id name } target { type id name } }
    pageInfo { endCursor hasNextPage }
  }
}`;
const events = async (api, filter?) => (await api(PAGE, { filter })).auditEvents.items;
const actions = async (api, filter?) => (await events(api, filter)).map(({ action }) => action);
const csv = async (api, filter?) =>
  (await api('query ($filter: AuditFilter) { auditLogCsv(filter: $filter) }', { filter })).auditLogCsv;
const rename = (api, name) =>
  api('mutation ($name: String!) { renameWorkspace(name: $name) { id } }', { name });
const through = (api, channel, confirmed = false) =>
  api.with({ 'x-flowgrid-channel': channel, 'x-flowgrid-confirmed': String(confirmed) });

test("a workflow's life is recorded without its secrets, and outlives it", async () => {
  const account = newAccount();
  const api = await app.signUp(account);
  await app.auth('sign-in/email', account);
  const id = await createWorkflow(
    api,
    { ...chain(['wait', 'Hold', { seconds: 3_600 }]), name: 'Payroll' },
    { active: true },
  );
  const write = (field, result = '{ id }', record = id) =>
    api(`mutation { ${field}(id: "${record}") ${result} }`);
  await write('activateWorkflow');
  const { createEmbedLink } = await write('createEmbedLink', '');
  await write('revokeEmbedLink');
  await write('revokeEmbedLink');
  await write('cancelRun', '{ id }', await startRun(api, id, { card: 'private input' }));
  await write('deactivateWorkflow');
  await expect(write('deactivateWorkflow')).rejects.toThrow();
  await write('deleteWorkflow', '');

  expect((await actions(api)).reverse()).toEqual([
    'organization.create',
    'member.join',
    'account.sign_in',
    'workflow.create',
    'workflow.activate',
    'embed_link.create',
    'embed_link.revoke',
    'run.start',
    'run.cancel',
    'workflow.deactivate',
    'workflow.delete',
  ]);
  expect(await events(api, { action: 'workflow.activate' })).toMatchObject([
    { target: { type: 'workflow', id, name: 'Payroll' }, details: { version: 1, environment: 'production' } },
  ]);
  const everything = await csv(api);
  for (const secret of [createEmbedLink.slice(7), account.password, 'private input'])
    expect(everything).not.toContain(secret);

  const outsider = await app.signUp();
  expect(await actions(outsider)).toEqual(['member.join', 'organization.create']);
  expect(await csv(outsider)).not.toContain('Payroll');
  expect((await outsider('{ auditUsers { id } }')).auditUsers).toHaveLength(1);
});

test('a tab can claim an agent and a confirmation, but no other channel', async () => {
  const api = await app.signUp();
  for (const [channel, confirmed, recorded] of [
    ['PERSON', true, ['PERSON', 'OWN_ACTION']],
    ['BROWSER_AGENT', true, ['BROWSER_AGENT', 'ALLOWED']],
    ['ASSISTANT', false, ['ASSISTANT', 'NOT_ASKED']],
    ['API_KEY', true, ['PERSON', 'OWN_ACTION']],
    ['MCP', false, ['PERSON', 'OWN_ACTION']],
  ]) {
    await rename(through(api, channel, confirmed), channel);
    const [latest] = await events(api);
    expect([latest.channel, latest.confirmation], channel).toEqual(recorded);
  }
});

test('a change and its event are stored together or not at all', async () => {
  const api = await app.signUp();
  const { viewer } = await api('{ viewer { id role workspace { id name } } }');
  const db = connectDatabase(app.databaseUrl, createLogger('error'));
  onTestFinished(() => db.$client.end());
  const actor = { ...viewer, user: viewer, channel: 'API_KEY', apiKey: { id: 'key', name: 'Deploys' } };
  const renameAnd = (account) =>
    defineWrite({
      permission: 'workspace:manage',
      input: nothing,
      passkey: 'never',
      async run(scope) {
        await scope.tx.$client.query("update workspaces set name = 'Changed' where id = $1", [
          viewer.workspace.id,
        ]);
        account(scope);
      },
    })({ db, actor: async () => actor }, {});
  const entry = (name) => ({ action: 'workspace.rename', target: { type: 'workspace', id: 'w', name } });

  await expect(renameAnd(() => {})).rejects.toThrow('must call audit()');
  await expect(renameAnd(({ audit }) => audit(entry(null)))).rejects.toThrow('audit_events');
  expect((await api('{ viewer { workspace { name } } }')).viewer.workspace.name).toBe(viewer.workspace.name);

  await renameAnd(({ audit }) => audit(entry('Changed')));
  expect(
    (await api('{ auditEvents(limit: 1) { items { confirmation apiKey { name } } } }')).auditEvents.items,
  ).toEqual([{ confirmation: 'NOT_ASKED', apiKey: { name: 'Deploys' } }]);
});

test('saves of a draft are folded by channel, version and hour', async () => {
  const api = await app.signUp();
  const document = build([], 'Draft');
  const id = await createWorkflow(api, document);
  let revision = 1;
  const save = (as) =>
    as(
      `mutation ($document: WorkflowDocument!) { saveWorkflow(id: "${id}", baseRevision: ${revision++}, document: $document) { id } }`,
      { document },
    );
  vi.useFakeTimers({ toFake: ['Date'], now: new Date().setUTCMinutes(0), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());

  const agent = through(api, 'BROWSER_AGENT');
  for (const as of [api, agent, api, agent, api]) await save(as);
  await api(`mutation { activateWorkflow(id: "${id}") { id } }`);
  await save(api);
  vi.setSystemTime(Date.now() + 3_600_000);
  await save(api);

  const saves = (await events(api, { action: 'workflow.save' })).reverse();
  expect(saves.map(({ channel, details, count }) => [channel, details.version, count])).toEqual([
    ['PERSON', 1, 3],
    ['BROWSER_AGENT', 1, 2],
    ['PERSON', 2, 1],
    ['PERSON', 2, 1],
  ]);
});

test('filters combine, and take their text as text', async () => {
  const owner = await app.signUp({ name: 'Owner' });
  const admin = await app.invite(owner, 'admin');
  await rename(owner, "Überweisung O'Neil");
  await rename(through(admin, 'ASSISTANT'), 'Invoices 100%');
  const [latest] = await events(owner);
  const names = async (filter) =>
    (await events(owner, { action: 'workspace.rename', ...filter })).map(({ target }) => target.name);

  expect((await owner('{ auditUsers { name } }')).auditUsers).toEqual([
    { name: 'Owner' },
    { name: 'Test account' },
  ]);
  for (const filter of [
    { userId: latest.user.id },
    { channel: 'ASSISTANT' },
    { since: latest.at },
    { query: '100% INV' },
    { query: 'Renamed the workspace invoices' },
    { query: 'assistant' },
  ])
    expect(await names(filter)).toEqual(['Invoices 100%']);
  for (const filter of [{ until: latest.at }, { query: "o'neil über owner" }])
    expect(await names(filter)).toEqual(["Überweisung O'Neil"]);
  for (const query of ['%', "':* | 'i", 'invoices !absent', '\\']) {
    expect(await names({ query, channel: 'PERSON' }), query).toEqual([]);
  }
  for (const variables of [
    { filter: { action: 'x' } },
    { filter: { since: '0000-01-01T00:00:00Z' } },
    { limit: 0 },
    { after: 'x' },
  ])
    await expect(owner(PAGE, variables)).rejects.toMatchObject({ code: 'INVALID_INPUT' });
});

/** Copies the workspace's one event, all at the same moment. */
async function multiply(api, copies) {
  const [{ id }] = await events(api);
  const kept =
    'workspace_id, at, last_at, confirmation, action, target_type, target_id, target_name, details, words';
  await app.sql(
    `insert into audit_events (id, ${kept}) select id || n, ${kept} from audit_events, generate_series(1, $2) n where id = $1`,
    [id, copies],
  );
}

test('paging neither skips nor repeats while events arrive', async () => {
  const api = await app.signUp();
  await multiply(api, 9);
  const expected = (await events(api)).map(({ id }) => id);
  const seen = [];
  for (let pageInfo = { hasNextPage: true }; pageInfo.hasNextPage; ) {
    const { auditEvents } = await api(PAGE, { limit: 3, after: pageInfo.endCursor });
    seen.push(...auditEvents.items.map(({ id }) => id));
    pageInfo = auditEvents.pageInfo;
    await rename(api, `After ${seen.length}`);
  }
  expect(seen).toHaveLength(11);
  expect(seen).toEqual(expected);
});

test('an export follows the filter, keeps formulas as text, and refuses to be cut short', async () => {
  const api = await app.signUp({ name: '@sum' });
  await multiply(api, MAX_EXPORTED_EVENTS);
  await rename(api, '=HYPERLINK("a,b")');
  expect(parse(await csv(api, { action: 'workspace.rename' }), { bom: true, columns: true })).toMatchObject([
    { user_name: "'@sum", target_name: `'=HYPERLINK("a,b")`, details: '{"from":"Main workspace"}' },
  ]);
  await expect(csv(api)).rejects.toThrow('at most 50,000 events');
});
