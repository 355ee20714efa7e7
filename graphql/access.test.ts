// Every operation as every role, signed out, from another organization, and with API keys.

import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { newId } from '@/lib/base/ids';
import { isAtLeast, ROLES } from '@/lib/base/terms/permissions';
import { SCOPE_NAMES } from '@/lib/base/terms/scopes';
import { appDocument } from '@/lib/features/apps/testing/build-app';
import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { authBrowser } from '@/lib/server/auth/testing/authenticator';
import { add, build, chain } from '@/lib/workflow/testing/build';
import { schema } from './server/schema/schema';
import { createWorkflow, newAccount, runStatus, startRun, startTestApp } from './testing/app';

const document = chain(['wait', 'Hold', { seconds: 3_600 }]);
const listening = build([add('webhook', 'Hook', { path: 'hook' }, { id: 'hook' })]);

let app;
let outsider;
let keys;
let requester;
let passkey;
const members = {};

beforeAll(async () => {
  app = await startTestApp({ FLOWGRID_OPEN_SIGNUP: '1' });
  const account = newAccount();
  members.owner = await app.signUp(account);
  passkey = await authBrowser(app, members.owner.headers.cookie).addPasskey(account.password);
  for (const role of ROLES.slice(1)) members[role] = await app.invite(members.owner, role);
  requester = await app.invite(members.owner, 'editor');
  outsider = await app.signUp();
  keys = {
    owner: await app.createKey(members.owner, SCOPE_NAMES),
    outsider: await app.createKey(outsider, SCOPE_NAMES),
  };
});
afterAll(() => app.stop());

/** Each makes a record in the owner's workspace, and gives its id. */
const workflow = () => createWorkflow(members.owner, document, { active: true });
const run = async () => startRun(members.owner, await workflow());
const listener = async () =>
  (
    await members.owner(
      `mutation ($document: WorkflowDocument!) { listenForTestEvent(id: "${await workflow()}", document: $document, nodeId: "hook") { id } }`,
      { document: listening },
    )
  ).listenForTestEvent.id;
async function withDraft() {
  const save = `mutation ($document: WorkflowDocument!) { saveWorkflow(id: "${await workflow()}", baseRevision: 1, document: $document) { id } }`;
  return (await members.owner(save, { document })).saveWorkflow.id;
}
const atSecondVersion = async () => made(`activateWorkflow(id: "${await withDraft()}")`);
const paused = async () => made(`pauseRun(id: "${await run()}")`);
async function runThatIs(status, node, input?) {
  const id = await startRun(
    members.owner,
    await createWorkflow(members.owner, chain(node), { active: true }),
    input,
  );
  await expect.poll(() => runStatus(members.owner, id), { timeout: 30_000, interval: 200 }).toBe(status);
  return id;
}
const failed = () => runThatIs('FAILED', ['wait', 'Hold', { operation: 'date', date: 'never' }]);
async function approval() {
  const approvers = ROLES.map((role) => ({ role }));
  const runId = await runThatIs('WAITING', ['approval', 'Ask', { message: 'Go on?', approvers }], [{}, {}]);
  return (await members.owner(`{ approvals(runId: "${runId}") { items { id } } }`)).approvals.items[0].id;
}
const archived = async () =>
  (await members.owner(`mutation { archiveWorkflow(id: "${await workflow()}") { id } }`)).archiveWorkflow.id;
const invitation = async () =>
  (
    await members.owner(
      `mutation { createInvitation(email: "${newAccount().email}", role: viewer) { invitation { id } } }`,
    )
  ).createInvitation.invitation.id;
const apiKey = async () => (await app.createKey(members.editor, ['runs:read'])).id;
const workspace = async () => (await members.owner('{ viewer { workspace { id } } }')).viewer.workspace.id;
const project = async () => (await members.owner('{ viewer { project { id } } }')).viewer.project.id;
const member = async () => (await (await app.invite(members.owner, 'viewer'))('{ viewer { id } }')).viewer.id;

const made = async (call) => Object.values(await members.owner(`mutation { ${call} { id } }`))[0].id;
const spareProject = () => made(`createProject(name: "${newId()}")`);
const variable = () => made(`setVariable(name: "v${newId()}", value: "1")`);
const secret = () => made(`createSecret(name: "${newId()}", value: "hush", hosts: ["127.0.0.1"])`);
// Its only host is a wildcard, so a test of it sends nothing.
const CONNECTION = `type: oauth2_authorization_code, hosts: ["*.example.test"], fields: [
  { name: "authorizationUrl", value: "https://example.test" }
  { name: "tokenUrl", value: "https://example.test" }
  { name: "clientId", value: "id" }]`;
const connection = () => made(`createConnection(name: "${newId()}", ${CONNECTION})`);

let chat;
function chatConnection() {
  chat ??= startLoopbackServer(() => Response.json({ ok: true, channels: [] })).then(async (server) => {
    const fields = `[{ name: "token", value: "hush" }, { name: "baseUrl", value: "${server.url}" }]`;
    return {
      server,
      id: await made(`createConnection(name: "Chat", type: slack, hosts: [], fields: ${fields})`),
    };
  });
  return chat.then(({ id }) => id);
}
afterAll(async () => (await chat)?.server.close());

const modelConnection = () =>
  made(
    `createConnection(name: "${newId()}", type: anthropic, hosts: [], fields: [{ name: "key", value: "hush" }])`,
  );
/** A member's own, or else the owner's. */
async function conversation(api) {
  const person = Object.values(members).includes(api) ? api : members.owner;
  const { viewer } = await person('{ viewer { id workspace { id } } }');
  const id = newId();
  await app.sql("insert into conversations (id, workspace_id, user_id, title) values ($1, $2, $3, 'Hello')", [
    id,
    viewer.workspace.id,
    viewer.id,
  ]);
  return id;
}

const spareEnvironment = () => members.owner.raw('mutation { createEnvironment(name: "spare") { name } }');
const promotable = () => spareEnvironment().then(workflow);
const requestBy = async (api) =>
  (await api(`mutation { requestDeactivation(id: "${await workflow()}") { id } }`)).requestDeactivation.id;
const request = () => requestBy(requester);
const ownRequest = (api) => requestBy([members.admin, members.editor].includes(api) ? api : members.owner);
const draft = () => createWorkflow(members.owner, document);

const page = appDocument(
  { slug: 'access' },
  add('app_action', 'Press', { name: 'press' }),
  add('app_tool', 'Look', { name: 'look', description: 'Looks.' }),
  add('app_tool', 'Change', { name: 'change', description: 'Changes.', access: 'consequential' }),
);
let publishing;
/** One serves every call, which names it by its slug. */
function published() {
  publishing ??= createWorkflow(members.owner, page, { active: true }).then(() =>
    members.owner('mutation { setAppAgents(slug: "access", enabled: true) { slug } }'),
  );
  return publishing;
}

const approvals = inBatches(approval);
async function ownDecision(api) {
  const id = await approvals();
  const person = Object.values(members).includes(api) ? api : members.owner;
  await person(`mutation { decideApprovalItem(id: "${id}", index: 0, decision: REJECTED) { id } }`);
  return id;
}

/** For records that wait their turn in the run queue, which many can do at once. */
function inBatches(make) {
  const ready = [];
  return async () => {
    if (ready.length === 0) ready.push(...(await Promise.all(Array.from({ length: 10 }, make))));
    return ready.pop();
  };
}

/** The weakest role that may, the call, and the record that it is about. */
const OPERATIONS = {
  viewer: ['viewer', '{ id }'],
  maskTexts: ['viewer', '(texts: ["plain text"])'],
  members: ['admin', '{ email }'],
  invitations: ['admin', '{ email }'],
  workflows: ['viewer', '{ total }'],
  workflow: [
    'viewer',
    '(id: $id) { saved { document } versions { items { number summary } } lastRun { id } triggers { url } }',
    workflow,
  ],
  runs: ['viewer', '(workflowId: $id) { items { id } }', workflow],
  searchRuns: ['viewer', '(workflowId: $id, contains: "a") { searched }', workflow],
  runCounts: ['viewer', '(since: "2020-01-01T00:00:00Z") { count }'],
  runsOverTime: ['viewer', '(bounds: ["2020-01-01T00:00:00Z", "2100-01-01T00:00:00Z"]) { counts { count } }'],
  attention: ['viewer', '{ pausedRuns }'],
  dismissConcern: ['viewer', '(key: "paused")'],
  waitingForMe: ['viewer', ''],
  dependents: ['editor', '(change: DEACTIVATE_WORKFLOW, id: $id) { name }', workflow],
  run: [
    'viewer',
    '(id: $id) { document steps { number } result { total } testAnswer { status } answer(step: 0) { status } }',
    run,
  ],
  previewNode: ['editor', '(workflowId: $id, document: $document, node: "Start") { substituted }', workflow],
  missingFields: ['editor', '(workflowId: $id, document: $document, nodes: ["Hold"]) { message }', workflow],
  previewParameter: [
    'editor',
    '(runId: $id, document: $document, node: "Hold", param: "seconds") { text }',
    run,
  ],
  createWorkflow: ['editor', '(projectId: $id, document: $document) { id }', project],
  saveWorkflow: ['editor', '(id: $id, baseRevision: 1, document: $document) { id }', workflow],
  activateWorkflow: ['editor', '(id: $id) { id }', workflow],
  deactivateWorkflow: ['editor', '(id: $id) { id }', workflow],
  restoreVersion: ['editor', '(id: $id, version: 1, expectedRevision: 2) { id }', withDraft],
  discardDraft: ['editor', '(id: $id, expectedRevision: 2) { id }', withDraft],
  rollBackWorkflow: ['editor', '(id: $id, version: 1, expectedActiveVersion: 2) { id }', atSecondVersion],
  archiveWorkflow: ['editor', '(id: $id) { id }', workflow],
  restoreWorkflow: ['editor', '(id: $id) { id }', archived],
  deleteWorkflow: ['editor', '(id: $id)', workflow],
  createEmbedLink: ['editor', '(id: $id)', workflow],
  revokeEmbedLink: ['editor', '(id: $id) { id }', workflow],
  runWorkflow: ['operator', '(id: $id) { id }', workflow],
  testWorkflow: ['editor', '(id: $id, document: $document) { id }', workflow],
  executeStep: ['editor', '(id: $id, document: $document, node: "Start") { id }', workflow],
  checkTest: ['editor', '(document: $document)'],
  stepPlan: ['editor', '(workflowId: $id, document: $document, node: "Hold") { toRun }', workflow],
  latestTestRuns: ['viewer', '(workflowId: $id) { id }', workflow],
  webhookOrigin: ['viewer', ''],
  webhookRefusal: ['editor', '(workflowId: $id, document: $document)', workflow],
  listenForTestEvent: ['editor', '(id: $id, document: $listening, nodeId: "hook") { id }', workflow],
  stopListening: ['editor', '(id: $id)', workflow],
  testListener: ['viewer', '(id: $id) { runId }', listener],
  cancelRun: ['operator', '(id: $id) { id }', run],
  pauseRun: ['operator', '(id: $id) { id }', run],
  resumeRun: ['operator', '(id: $id) { id }', paused],
  retryRun: ['operator', '(id: $id) { id }', inBatches(failed)],
  // It answers for each run, so its test of another workspace's runs is in run-control.test.ts.
  retryRuns: ['operator', '(ids: ["none"]) { refusal }'],
  runAgain: ['operator', '(id: $id) { id }', run],
  approvals: ['viewer', '{ items { id } }'],
  approval: ['viewer', '(id: $id) { message items { items { json } } }', approvals],
  approverChoices: ['editor', '{ id }'],
  decideApproval: ['viewer', '(id: $id, decision: APPROVED) { id }', approvals],
  decideApprovalItem: ['viewer', '(id: $id, index: 0, decision: APPROVED) { id }', approvals],
  reopenApprovalItem: ['viewer', '(id: $id, index: 0) { id }', ownDecision],
  apps: ['viewer', '{ slug }'],
  app: ['viewer', '(slug: "access") { title }', published],
  appView: ['viewer', '(slug: "access")', published],
  appPreview: ['editor', '(document: $page) { view }'],
  appToolResult: ['viewer', '(slug: "access", id: "look")', published],
  appToolCheck: ['operator', '(slug: "access", id: "change") { version }', published],
  startAppTool: ['operator', '(slug: "access", id: "change") { id }', published],
  startAppAction: ['operator', '(slug: "access", id: "press") { id }', published],
  appRun: ['viewer', '(id: $id) { status }', run],
  setAppAgents: ['editor', '(slug: "access", enabled: true) { slug }', published],
  apiKeys: ['editor', '{ id }'],
  createApiKey: ['editor', '(name: "Key", scopes: ["runs:read"]) { token }'],
  revokeApiKey: ['editor', '(id: $id)', apiKey],
  variables: ['editor', '{ value }'],
  setVariable: ['admin', '(name: "A", value: "1") { id }'],
  deleteVariable: ['admin', '(id: $id)', variable],
  secrets: ['admin', '{ name }'],
  createSecret: ['admin', '(name: $name, value: "hush", hosts: ["127.0.0.1"]) { id }'],
  updateSecret: ['admin', '(id: $id, value: "other") { id }', secret],
  deleteSecret: ['admin', '(id: $id)', secret],
  connections: ['admin', '{ name }'],
  lookup: [
    'editor',
    '(nodeType: "slack", param: "channel", params: { connection: "Chat" }) { next }',
    chatConnection,
  ],
  connectionTypes: ['editor', '{ id }'],
  connectionChoices: ['editor', '{ name }'],
  oauthRedirectUrl: ['viewer', ''],
  createConnection: ['admin', `(name: $name, ${CONNECTION}) { id }`],
  updateConnection: ['admin', '(id: $id) { id }', connection],
  deleteConnection: ['admin', '(id: $id)', connection],
  testConnection: ['admin', '(id: $id) { id }', connection],
  startConnectionSignIn: ['admin', '(id: $id)', connection],
  environments: ['viewer', '{ name }'],
  environmentRemoval: ['admin', '(name: "spare") { refusal }', spareEnvironment],
  environmentGaps: ['editor', '(workflowId: $id, document: $document) { message }', workflow],
  createEnvironment: ['admin', '(name: $name) { name }'],
  deleteEnvironment: ['admin', '(name: "spare")', spareEnvironment],
  setEnvironmentApproval: ['admin', '(name: "spare", required: false) { name }', spareEnvironment],
  promoteWorkflow: ['editor', '(id: $id, from: "production", to: "spare") { id }', promotable],
  activationRequests: ['viewer', '{ items { id } }'],
  activationRequest: ['viewer', '(id: $id) { note }', request],
  requestActivation: ['editor', '(id: $id) { id }', draft],
  requestDeactivation: ['editor', '(id: $id) { id }', workflow],
  approveActivationRequest: ['editor', '(id: $id) { id }', request],
  declineActivationRequest: ['editor', '(id: $id) { id }', request],
  withdrawActivationRequest: ['editor', '(id: $id) { id }', ownRequest],
  createInvitation: ['admin', '(email: "new@example.test", role: viewer) { token }'],
  revokeInvitation: ['admin', '(id: $id)', invitation],
  auditEvents: ['admin', '{ items { id } }'],
  auditUsers: ['admin', '{ id }'],
  auditLogCsv: ['admin', ''],
  usage: ['admin', '{ runs }'],
  tokenUsage: ['admin', '{ model }'],
  assistantModel: ['viewer', '{ name }'],
  assistantSettings: ['admin', '{ connections { id } }'],
  setAssistantModel: ['admin', '(connectionId: $id, model: "any") { name }', modelConnection],
  clearAssistantModel: ['admin', '{ name }'],
  conversations: ['viewer', '{ items { id } }'],
  conversation: ['viewer', '(id: $id) { messages }', conversation],
  deleteConversation: ['viewer', '(id: $id)', conversation],
  usageHistory: ['admin', '{ runs }'],
  usageStatementCsv: ['admin', ''],
  runAllowance: ['admin', '{ used }'],
  runRefusal: ['viewer', ''],
  setRunAllowance: ['owner', '(monthlyRuns: 1000000) { used }'],
  changeMemberRole: ['admin', '(id: $id, role: editor) { id }', member],
  removeMember: ['admin', '(id: $id)', member],
  projects: ['viewer', '{ id }'],
  createProject: ['editor', '(name: $name) { id }'],
  renameProject: ['editor', '(id: $id, name: $name) { id }', spareProject],
  openProject: ['viewer', '(id: $id) { id }', project],
  moveWorkflow: ['editor', '(id: $id, projectId: $projectId) { id }', workflow],
  renameOrganization: ['owner', '(name: "Renamed") { id }'],
  setSecondFactorRequired: ['owner', '(required: false) { id }'],
  renameWorkspace: ['admin', '(name: "Renamed") { id }'],
  deleteProject: ['editor', '(id: $id, moveTo: $projectId)', spareProject],
  workspaceDeletion: ['owner', '{ refusal }'],
  openWorkspace: ['viewer', '(id: $id) { role }', workspace],
  // Last, since it moves its callers to the new workspace.
  createWorkspace: ['admin', '(name: $name) { id }'],
};

/** The scopes that a key needs for the call above. An operation that is missing here must be closed to all keys. */
const OPEN_TO_KEYS = {
  workflows: ['workflows:read'],
  workflow: ['workflows:read', 'runs:read'],
  runs: ['runs:read'],
  searchRuns: ['runs:read'],
  runCounts: ['runs:read'],
  runsOverTime: ['runs:read'],
  runRefusal: ['runs:read'],
  run: ['runs:read', 'workflows:read'],
  previewNode: ['workflows:write', 'runs:read'],
  missingFields: ['workflows:write', 'runs:read'],
  previewParameter: ['workflows:write', 'runs:read'],
  createWorkflow: ['workflows:write'],
  saveWorkflow: ['workflows:write'],
  activateWorkflow: ['workflows:activate'],
  deactivateWorkflow: ['workflows:activate'],
  archiveWorkflow: ['workflows:write', 'workflows:activate'],
  restoreWorkflow: ['workflows:write'],
  deleteWorkflow: ['workflows:write', 'workflows:activate'],
  runWorkflow: ['runs:write'],
  testWorkflow: ['workflows:write', 'runs:write'],
  executeStep: ['workflows:write', 'runs:write'],
  checkTest: ['workflows:write'],
  stepPlan: ['workflows:write', 'runs:read'],
  latestTestRuns: ['runs:read'],
  webhookRefusal: ['workflows:activate'],
  listenForTestEvent: ['workflows:write', 'runs:write'],
  stopListening: ['workflows:write', 'runs:write'],
  testListener: ['runs:read'],
  cancelRun: ['runs:write'],
  pauseRun: ['runs:write'],
  resumeRun: ['runs:write'],
  retryRun: ['runs:write'],
  retryRuns: ['runs:write'],
  runAgain: ['runs:write'],
  approvals: ['runs:read'],
  approval: ['runs:read'],
  apps: ['workflows:read'],
  app: ['workflows:read'],
  appView: ['runs:write'],
  appPreview: ['workflows:write', 'runs:write'],
  appToolResult: ['runs:write'],
  appToolCheck: ['runs:write'],
  startAppTool: ['runs:write'],
  startAppAction: ['runs:write'],
  appRun: ['runs:read'],
  projects: ['workflows:read'],
  moveWorkflow: ['workflows:write'],
  restoreVersion: ['workflows:write'],
  discardDraft: ['workflows:write'],
  rollBackWorkflow: ['workflows:activate'],
  environments: ['workflows:read'],
  environmentGaps: ['workflows:activate'],
  dependents: ['workflows:activate'],
  promoteWorkflow: ['workflows:activate'],
  activationRequests: ['workflows:read'],
  activationRequest: ['workflows:read'],
  requestActivation: ['workflows:activate'],
  requestDeactivation: ['workflows:activate'],
  withdrawActivationRequest: ['workflows:activate'],
};

/** Every scope that neither is this one nor includes it. */
const allScopesBut = (scope) => SCOPE_NAMES.filter((each) => !each.startsWith(scope.replace(/read$/, '')));

/** These need no sign-in, and have tests of their own. */
const PUBLIC = [
  'signUpMode',
  'signInOptions',
  'invitationOffer',
  'resetLinkWorks',
  'resetLinkKeys',
  'embeddedWorkflow',
];

/** Open to every person, about themselves alone. Each is given a newcomer's address, and gives the call. */
const PERSONAL = {
  account: () => '{ id }',
  renameAccount: () => '(name: "Renamed") { id }',
  signOutOtherDevices: () => '',
  workspaceOf: () => '(record: run, id: "unknown")',
  connectedClients: () => '{ id }',
  oauthClientName: () => '(id: "unknown")',
  async revokeConnectedClient(email) {
    const id = randomBytes(8).toString('hex');
    await app.sql(
      `insert into oauth_clients (id, client_id, name, redirect_uris) values ($1, $1, 'Client', '{}')`,
      [id],
    );
    await app.sql(
      `insert into oauth_consents (id, client_id, user_id, reference_id, scopes)
       select $1, $1, user_id, workspace_id, '{}' from members join users on users.id = user_id where email = $2`,
      [id, email],
    );
    return `(id: "${id}")`;
  },
  leaveWorkspace: () => '',
  createOrganization: () => '(name: "Another") { role }',
  async acceptInvitation(email) {
    const { createInvitation } = await outsider(
      `mutation { createInvitation(email: "${email}", role: viewer) { token } }`,
    );
    return `(token: "${createInvitation.token}") { role }`;
  },
};

const mutations = Object.keys(schema.getMutationType().getFields());

test('every operation is listed here', () => {
  const all = [...Object.keys(schema.getQueryType().getFields()), ...mutations];
  expect(
    [
      ...Object.keys(OPERATIONS),
      ...Object.keys(PERSONAL),
      ...PUBLIC,
      'deleteWorkspace',
      'setEnvironmentProtection',
    ].sort(),
  ).toEqual(all.sort());
});

/** When a signed-in browser needs a passkey for each mutation: by which environment's protection, if any. */
const PASSKEY_NEEDS = {
  environment: `activateWorkflow deactivateWorkflow promoteWorkflow rollBackWorkflow archiveWorkflow deleteWorkflow
    requestActivation requestDeactivation approveActivationRequest declineActivationRequest withdrawActivationRequest
    runWorkflow testWorkflow executeStep listenForTestEvent startAppAction startAppTool
    cancelRun pauseRun resumeRun retryRun retryRuns runAgain decideApproval decideApprovalItem reopenApprovalItem
    setVariable deleteVariable deleteSecret deleteConnection testConnection startConnectionSignIn
    setEnvironmentApproval deleteEnvironment setAppAgents setAssistantModel clearAssistantModel`,
  workspace: `createApiKey revokeApiKey createInvitation revokeInvitation createEmbedLink revokeEmbedLink
    changeMemberRole removeMember leaveWorkspace deleteWorkspace createSecret updateSecret createConnection updateConnection`,
  organization: 'setRunAllowance setSecondFactorRequired',
  always: 'setEnvironmentProtection',
  never: `createWorkflow saveWorkflow restoreVersion discardDraft restoreWorkflow moveWorkflow stopListening
    createEnvironment createProject renameProject deleteProject openProject createWorkspace renameWorkspace openWorkspace
    createOrganization renameOrganization renameAccount signOutOtherDevices revokeConnectedClient acceptInvitation
    dismissConcern deleteConversation`,
};
const passkeyNeeds = Object.fromEntries(
  Object.entries(PASSKEY_NEEDS).flatMap(([need, fields]) =>
    fields.split(/\s+/).map((field) => [field, need]),
  ),
);

test('every mutation declares when it needs a passkey', () => {
  const fields = Object.values(schema.getMutationType().getFields());
  expect(Object.fromEntries(fields.map(({ name, extensions }) => [name, extensions.passkey]))).toEqual(
    passkeyNeeds,
  );
});

async function whileProtected(work) {
  const protect = (isProtected) => app.sql('update environments set is_protected = $1', [isProtected]);
  await protect(true);
  return work().finally(() => protect(false));
}

// A member may have only 100 keys, so each set of scopes gets one.
const ownersKeys = {};
function ownersKeyWith(scopes) {
  ownersKeys[scopes] ??= app.createKey(members.owner, scopes);
  return ownersKeys[scopes];
}

describe.each(Object.entries(OPERATIONS))('%s', (field, [weakest, call, makeRecord]) => {
  /** Only a mutation that succeeds uses its record up. One that is made for its caller serves that one alone. */
  let unused;
  async function outcomeFor(api, send = (client, ...request) => client.raw(...request)) {
    const id = unused ?? (await makeRecord?.(api));
    const variables = [
      call.includes('$id') && '$id: ID!',
      call.includes('$name') && '$name: String!',
      call.includes('$projectId') && '$projectId: ID!',
      call.includes('$document') && '$document: WorkflowDocument!',
      call.includes('$listening') && '$listening: WorkflowDocument!',
      call.includes('$page') && '$page: WorkflowDocument!',
    ].filter(Boolean);
    const header = `${mutations.includes(field) ? 'mutation' : 'query'} ${variables.length > 0 ? `(${variables})` : ''}`;
    // With a key, as from the browser, so that each result must fit in a receipt.
    const keyed = api.with({ 'idempotency-key': randomBytes(8).toString('hex') });
    const { errors } = await send(keyed, `${header} { ${field} ${call} }`, {
      id,
      name: `n${randomBytes(8).toString('hex')}`,
      projectId: call.includes('$projectId') ? await project() : undefined,
      document,
      listening,
      page,
    });
    unused = (errors || !mutations.includes(field)) && makeRecord?.length === 0 ? id : undefined;
    return errors?.[0].extensions.code ?? 'OK';
  }

  test('is closed when signed out, and to another organization', async () => {
    expect(await outcomeFor(app.signedOut)).toBe('UNAUTHENTICATED');
    if (makeRecord) expect(await outcomeFor(outsider)).toBe('NOT_FOUND');
    if (field !== 'openWorkspace') {
      expect(await outcomeFor(outsider.with({ 'x-flowgrid-workspace': await workspace() }))).toBe(
        'NOT_FOUND',
      );
    }
  });

  const scopes = OPEN_TO_KEYS[field];

  test(scopes ? `is open to keys with ${scopes.join(' and ')}` : 'is closed to keys', async () => {
    if (!scopes) return expect(await outcomeFor(keys.owner)).toBe('FORBIDDEN');
    const outcomeWith = async (held) => outcomeFor(await ownersKeyWith(held));
    expect(await outcomeWith(scopes)).toBe('OK');
    for (const scope of scopes) expect(await outcomeWith(allScopesBut(scope)), scope).toBe('FORBIDDEN');
    if (makeRecord) expect(await outcomeFor(keys.outsider)).toBe('NOT_FOUND');
  });

  test(`is open from ${weakest} up`, async () => {
    for (const role of ROLES) {
      expect(await outcomeFor(members[role]), role).toBe(isAtLeast(role, weakest) ? 'OK' : 'FORBIDDEN');
    }
  });

  // Its call here names no run, so second-factors.test.ts has it.
  if (!mutations.includes(field) || field === 'retryRuns') return;
  const isGuarded = passkeyNeeds[field] !== 'never';

  test(`${isGuarded ? 'needs a' : 'needs no'} passkey where all is protected`, async () => {
    const send = (api, ...request) =>
      whileProtected(async () => ({
        data: await (isGuarded ? passkey.confirm(api, ...request) : api(...request)),
      }));
    expect(await outcomeFor(members.owner, send)).toBe('OK');
  });
});

test("lists hold nothing of another workspace's", async () => {
  const seen = await outsider(`{
    workflows(query: "Test workflow") { total }
    using: workflows(query: "Test workflow", uses: "manual") { total }
    runs { items { id } }
    searchRuns(contains: "a") { searched }
    runCounts(since: "2020-01-01T00:00:00Z") { count }
    runsOverTime(bounds: ["2020-01-01T00:00:00Z", "2100-01-01T00:00:00Z"]) { counts { count } }
    attention { failingCount approvalsForMe pausedRuns }
    members { role }
    projects { name }
    apps { slug }
    invitations { id }
    approvals { items { id } }
    approverChoices { role }
    environments { name }
    activationRequests { items { id } }
  }`);
  expect(seen).toEqual({
    workflows: { total: 0 },
    using: { total: 0 },
    runs: { items: [] },
    searchRuns: { searched: 0 },
    runCounts: [],
    runsOverTime: [{ counts: [] }],
    attention: { failingCount: 0, approvalsForMe: 0, pausedRuns: 0 },
    members: [{ role: 'owner' }],
    projects: [{ name: 'General' }],
    apps: [{ slug: 'sales-explorer' }],
    invitations: [],
    approvals: { items: [] },
    approverChoices: [{ role: 'owner' }],
    environments: [{ name: 'production' }],
    activationRequests: { items: [] },
  });
});

test.each(Object.entries(PERSONAL))(
  '%s is open to every role, and closed to keys and when signed out',
  async (field, makeCall) => {
    for (const role of ROLES) {
      const person = await app.invite(members.owner, role);
      const call = await makeCall((await person('{ viewer { email } }')).viewer.email);
      const operation = `${mutations.includes(field) ? 'mutation' : 'query'} { ${field} ${call} }`;
      const outcomes = [];
      for (const api of [app.signedOut, keys.owner, person])
        outcomes.push((await api.raw(operation)).errors?.[0].extensions.code ?? 'OK');
      expect(outcomes, role).toEqual(['UNAUTHENTICATED', 'FORBIDDEN', 'OK']);
    }
  },
);

test('deleteWorkspace, which leaves its callers no workspace, is open to owners alone', async () => {
  const owner = await app.signUp();
  const { createWorkspace } = await owner('mutation { createWorkspace(name: "Spare") { id } }');
  const callers = [app.signedOut, outsider, await app.createKey(owner, SCOPE_NAMES)];
  const outcomes = [];
  for (const api of [...callers, await app.invite(owner, 'admin'), owner]) {
    const there = api.with({ 'x-flowgrid-workspace': createWorkspace.id });
    const { errors } = await there.raw('mutation { deleteWorkspace(name: "Spare") }');
    outcomes.push(errors?.[0].extensions.code ?? 'OK');
  }
  expect(outcomes).toEqual(['UNAUTHENTICATED', 'NOT_FOUND', 'FORBIDDEN', 'FORBIDDEN', 'OK']);
});

test('setEnvironmentProtection takes an admin in person, and then leaving and deleting take a passkey', async () => {
  const account = newAccount();
  const owner = await app.signUp(account);
  const device = await authBrowser(app, owner.headers.cookie).addPasskey(account.password);
  await owner('mutation { createWorkspace(name: "Spare") { id } }');
  const { viewer } = await owner('{ viewer { workspace { id name } } }');
  expect(viewer.workspace.name).toBe('Spare');
  const admin = await app.invite(owner, 'admin');
  const protect = 'mutation { setEnvironmentProtection(name: "production", isProtected: true) { name } }';
  const outcome = async (api, query) =>
    (await api.with({ 'x-flowgrid-workspace': viewer.workspace.id }).raw(query)).errors?.[0].extensions.code;

  for (const [api, code] of [
    [app.signedOut, 'UNAUTHENTICATED'],
    [outsider, 'NOT_FOUND'],
    [await app.createKey(owner, SCOPE_NAMES), 'FORBIDDEN'],
    [await app.invite(owner, 'editor'), 'FORBIDDEN'],
    [owner.with({ 'x-flowgrid-channel': 'BROWSER_AGENT' }), 'FORBIDDEN'],
    [admin, 'NEEDS_USER'],
  ])
    expect(await outcome(api, protect)).toBe(code);
  await device.confirm(owner, protect);
  expect(await outcome(admin, 'mutation { leaveWorkspace }')).toBe('NEEDS_USER');
  await device.confirm(owner, 'mutation { deleteWorkspace(name: "Spare") }');
});
