import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createWorkflow, newAccount, startTestApp } from '@/graphql/testing/app';
import { SCOPE_NAMES } from '@/lib/base/terms/scopes';
import { resetPasswordByCommand } from '@/lib/services/accounts/passwords';
import { add, build, chain } from '@/lib/workflow/testing/build';
import { CLIENT_ADDRESS_HEADER } from '../client-address';
import { authBrowser } from '../testing/authenticator';
import { oauthClient } from '../testing/oauth-client';

const ORIGIN = 'https://flowgrid.example.test';
const MCP = `${ORIGIN}/api/mcp`;
const READ = ['workflows:read'];

let app, owner;

beforeAll(async () => {
  app = await startTestApp({ FLOWGRID_OPEN_SIGNUP: '1', FLOWGRID_URL: ORIGIN });
  owner = await app.signUp();
});

afterAll(() => app.stop());

function fetch(url, init) {
  const request = new Request(url, init);
  return new URL(url).pathname === '/api/mcp' ? app.mcp(request) : app.authRoutes(request);
}

const newClient = (options) => oauthClient(MCP, { fetch, ...options });
const workspaceOf = async (person) => (await person('{ viewer { workspace { id } } }')).viewer.workspace.id;
const visit = async (url) => new URL((await fetch(url)).headers.get('location'));
const register = (body, headers) => app.auth('oauth2/register', body, headers);
const consent = (person, request, grant) => app.auth('oauth2/consent', { request, grant }, person.headers);
const clientsOf = async (person) =>
  (await person('{ connectedClients { id name scopes lastUsedAt } }')).connectedClients;
const revoke = (person, id) => person(`mutation { revokeConnectedClient(id: "${id}") }`);

/** What the browser does, up to the address at which the client waits. */
async function allow(client, person = owner, scopes = READ, workspaceId = undefined) {
  const { search } = await visit(await client.begin());
  const answer = await consent(person, search.slice(1), {
    scopes,
    workspaceId: workspaceId ?? (await workspaceOf(person)),
  });
  return new URL((await answer.json()).url);
}

async function connected(...grant) {
  const client = newClient();
  await client.finish(await allow(client, ...grant));
  return client;
}

function post(route, { kept }, fields) {
  const body = new URLSearchParams({ client_id: kept.registration.client_id, ...fields });
  return fetch(`${ORIGIN}/api/auth/oauth2/${route}`, { method: 'POST', body });
}

async function exchange(client, callback, fields) {
  const answer = await post('token', client, {
    grant_type: 'authorization_code',
    code: callback.searchParams.get('code'),
    code_verifier: client.kept.verifier,
    redirect_uri: callback.origin + callback.pathname,
    ...fields,
  });
  return answer.json();
}

const refresh = async (client, { refresh_token } = client.kept.tokens) =>
  (await post('token', client, { grant_type: 'refresh_token', refresh_token })).json();

async function works({ access_token }) {
  const headers = {
    authorization: `Bearer ${access_token}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' });
  const { status } = await fetch(MCP, { method: 'POST', headers, body });
  expect([200, 401]).toContain(status);
  return status === 200;
}

async function auditOf(person) {
  const { rows } = await app.sql(
    `select action, channel, target_name, details from audit_events
     where workspace_id = $1 and action like 'mcp_client.%' order by at`,
    [await workspaceOf(person)],
  );
  return rows;
}

test('the official client discovers, registers, is allowed, calls a tool, refreshes and signs out', async () => {
  const person = await app.signUp();
  const id = await createWorkflow(person, chain());
  const client = newClient();
  const callback = await allow(client, person);
  expect(client.kept.authorizationUrl.searchParams.get('resource')).toBe(MCP);
  expect(callback.searchParams.get('state')).toBe('the state');
  await client.finish(callback);
  const first = client.kept.tokens;
  expect(first.expires_in).toBe(3600);
  expect(JSON.stringify(await client.call('fg_workflows_search'))).toContain(id);
  expect(await clientsOf(person)).toMatchObject([
    { name: 'Desk client', scopes: READ, lastUsedAt: expect.any(String) },
  ]);

  await app.sql(`update oauth_access_tokens set expires_at = now() - interval '1 second'`);
  expect(await works(first)).toBe(false);
  expect(await client.tools()).toContain('fg_workflow_get');
  const second = client.kept.tokens;
  expect(second.refresh_token).not.toBe(first.refresh_token);
  const stored = JSON.stringify(
    (await app.sql('select token from oauth_access_tokens union select token from oauth_refresh_tokens'))
      .rows,
  );
  for (const token of [second.access_token, second.refresh_token])
    expect(stored).not.toContain(token.slice(4));

  for (const fields of [{}, { token: second.refresh_token, client_id: 'unknown' }])
    expect((await post('revoke', client, fields)).ok).toBe(false);
  for (const token of [second.refresh_token, second.refresh_token, 'unknown'])
    expect((await post('revoke', client, { token })).status).toBe(200);
  expect([await works(second), (await refresh(client)).error, await clientsOf(person)]).toEqual([
    false,
    'invalid_grant',
    [],
  ]);
  expect(await auditOf(person)).toMatchObject([
    {
      action: 'mcp_client.connect',
      channel: 'PERSON',
      target_name: 'Desk client',
      details: { scopes: READ },
    },
    { action: 'mcp_client.revoke', channel: 'MCP', details: { reason: 'The client signed out' } },
  ]);
});

test.each([
  ['an app', { redirectUrl: 'cursor://anysphere.cursor-mcp/oauth/callback' }],
  [
    'a site with a secret',
    { redirectUrl: 'https://chat.example.test/back', token_endpoint_auth_method: 'client_secret_post' },
  ],
  ['a client that names no method', { token_endpoint_auth_method: undefined, scope: 'openid profile' }],
])('%s connects too', async (_, options) => {
  const client = newClient(options);
  await client.finish(await allow(client));
  expect(await works(client.kept.tokens)).toBe(true);
});

describe('a request for authorization', () => {
  async function outcomeWith(changes, options) {
    const url = await newClient(options).begin();
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) url.searchParams.delete(name);
      else url.searchParams.set(name, value);
    }
    const next = await visit(url);
    return [next.origin === ORIGIN ? next.pathname : 'client', next.searchParams.get('error')];
  }

  test.each([
    [{ redirect_uri: 'http://127.0.0.1:5555/callback' }, '/authorize', null],
    [{ resource: null, scope: null }, '/authorize', null],
    [{ redirect_uri: 'http://127.0.0.1:8976/other' }, '/authorize', 'invalid_redirect'],
    [{ client_id: 'unknown' }, '/authorize', 'invalid_client'],
    [{ client_id: 'a\0b' }, '/authorize', 'invalid_request'],
    [{ code_challenge: null, code_challenge_method: null }, 'client', 'invalid_request'],
    [{ code_challenge_method: 'plain' }, 'client', 'invalid_request'],
    [{ resource: `${ORIGIN}/api/graphql` }, 'client', 'invalid_target'],
  ])('with %j leads to %s, with the error %s', async (changes, ...outcome) => {
    expect(await outcomeWith(changes)).toEqual(outcome);
  });

  test('that is faulty never leads to another site', async () => {
    const site = { redirectUrl: 'https://chat.example.test/back' };
    expect(await outcomeWith({ code_challenge: null }, site)).toEqual(['/authorize', 'invalid_request']);
  });

  test('is put to the person even when they have allowed the client before', async () => {
    const url = await (await connected()).begin();
    url.searchParams.set('prompt', 'none');
    expect((await fetch(url, { headers: owner.headers })).headers.get('location')).toContain(
      `${ORIGIN}/authorize?`,
    );
  });

  test('takes an answer only as it was signed, from a member, for scopes that were asked for', async () => {
    const person = await app.signUp();
    const url = await newClient().begin();
    url.searchParams.set('scope', 'workflows:read');
    const request = (await visit(url)).search.slice(1);
    const grant = { workspaceId: await workspaceOf(person), scopes: READ };
    const refused = [
      await consent(app.signedOut, request, grant),
      await consent(await app.createKey(person, SCOPE_NAMES), request, grant),
      await consent(owner, request, grant),
      await consent(person, request.replace('8976', '8977'), grant),
      await consent(person, request, { ...grant, scopes: ['runs:write'] }),
      await consent(person, request, { ...grant, scopes: [] }),
    ];
    expect(refused.map(({ status }) => status)).toEqual([401, 401, 404, 400, 400, 400]);

    const denial = new URL((await (await consent(person, request)).json()).url).searchParams;
    expect([denial.get('error'), denial.get('state'), denial.get('code')]).toEqual([
      'access_denied',
      'the state',
      null,
    ]);
    expect([await clientsOf(person), await auditOf(person)]).toEqual([[], []]);
  });
});

describe('a code', () => {
  test('needs its verifier, its address, its client and its resource, and works once', async () => {
    const [client, other] = [newClient(), await connected()];
    const callback = await allow(client);
    const errorWith = async (fields) => (await exchange(client, callback, fields)).error;
    expect([
      await errorWith({ code_verifier: 'x'.repeat(43) }),
      await errorWith({ redirect_uri: 'http://127.0.0.1:8976/other' }),
      await errorWith({ client_id: other.kept.registration.client_id }),
      await errorWith({ resource: 'https://other.example.test/mcp' }),
      await errorWith({ client_id: 'a\0b' }),
    ]).toEqual(['invalid_grant', 'invalid_grant', 'invalid_grant', 'invalid_target', 'invalid_request']);

    const tokens = await exchange(client, callback);
    expect([await works(tokens), await errorWith(), await works(tokens)]).toEqual([
      true,
      'invalid_grant',
      false,
    ]);
  });

  test('is void once its grant is revoked', async () => {
    const [client, person] = [newClient(), await app.signUp()];
    const callback = await allow(client, person);
    await revoke(person, (await clientsOf(person))[0].id);
    expect((await exchange(client, callback)).error).toBe('invalid_grant');
  });
});

describe('a token', () => {
  test('reaches one workspace, at the MCP server alone', async () => {
    const person = await app.signUp();
    const id = await createWorkflow(person, chain());
    const other = (await person('mutation { createWorkspace(name: "Other") { id } }')).createWorkspace;
    const client = await connected(person, SCOPE_NAMES, other.id);
    expect((await client.call('fg_workflow_get', { workflowId: id })).error.code).toBe('NOT_FOUND');
    const overGraphql = app.signedOut.with({ authorization: `Bearer ${client.kept.tokens.access_token}` });
    await expect(overGraphql('{ workflows { total } }')).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    expect(await works({ access_token: client.kept.tokens.refresh_token })).toBe(false);
  });

  test('has the scopes that were chosen last, and never more than it began with', async () => {
    const client = await connected(owner, ['runs:write', 'mcp:consequential']);
    const { tokens } = client.kept;
    expect(await client.tools()).toContain('fg_run_cancel');
    await allow(client, owner, ['runs:write', 'workflows:write']);
    client.kept.tokens = tokens;
    const tools = await client.tools();
    expect(['fg_run_get', 'fg_run_cancel', 'fg_draft_create'].filter((name) => tools.includes(name))).toEqual(
      ['fg_run_get'],
    );
  });

  test('follows the role, and ends with the membership', async () => {
    const editor = await app.invite(owner, 'editor');
    const { id } = (await editor('{ viewer { id } }')).viewer;
    const client = await connected(editor, SCOPE_NAMES);
    expect(await client.tools()).toContain('fg_draft_create');
    await app.sql(`update members set role = 'viewer' where user_id = $1`, [id]);
    expect(await client.tools()).not.toContain('fg_draft_create');
    await editor('mutation { leaveWorkspace }');
    expect([await works(client.kept.tokens), (await refresh(client)).error]).toEqual([
      false,
      'invalid_grant',
    ]);
  });

  test('outlasts the sign-in that allowed it', async () => {
    const person = await app.signUp();
    const client = await connected(person);
    expect((await app.auth('sign-out', {}, person.headers)).status).toBe(200);
    expect(await client.tools()).toContain('fg_workflow_get');
  });

  test.each([
    [
      'a change',
      'PERSON',
      (person, { password }) =>
        app.auth(
          'password/change',
          { currentPassword: password, newPassword: `${password}!` },
          person.headers,
        ),
    ],
    ['the command', null, (_, { email }) => resetPasswordByCommand(app.db, email)],
  ])('ends with the password, by %s', async (_, channel, replace) => {
    const account = newAccount();
    const person = await app.signUp(account);
    const [client, others] = [await connected(person), await connected()];
    await replace(person, account);
    expect([
      await works(client.kept.tokens),
      (await refresh(client)).error,
      await works(others.kept.tokens),
    ]).toEqual([false, 'invalid_grant', true]);
    const { rows } = await app.sql(
      `select action, channel from audit_events where details->>'reason' = 'The password was changed' order by at desc`,
    );
    expect(rows[0]).toEqual({ action: 'mcp_client.revoke', channel });
  });

  test('stops at once when its person revokes the client, which nobody else can', async () => {
    const person = await app.signUp();
    const client = await connected(person);
    const [{ id }] = await clientsOf(person);
    await expect(revoke(owner, id)).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await post('revoke', await connected(), { token: client.kept.tokens.refresh_token });
    expect(await works(client.kept.tokens)).toBe(true);
    await revoke(person, id);
    expect([await works(client.kept.tokens), (await refresh(client)).error]).toEqual([
      false,
      'invalid_grant',
    ]);
    expect((await auditOf(person)).at(-1)).toMatchObject({ action: 'mcp_client.revoke', channel: 'PERSON' });
  });

  test('that is refreshed twice gets the same answer at first, and later ends the grant', async () => {
    const person = await app.signUp();
    const client = await connected(person);
    const next = await refresh(client);
    const setGrace = (span) =>
      app.sql(
        'update oauth_refresh_tokens set rotation_replay_expires_at = now() + $1::interval where rotated_at is not null',
        [span],
      );
    await setGrace('1 hour');
    expect((await refresh(client)).refresh_token).toBe(next.refresh_token);
    await setGrace('-1 second');
    expect([(await refresh(client)).error, await works(next), await clientsOf(person)]).toEqual([
      'invalid_grant',
      false,
      [],
    ]);
    expect((await auditOf(person)).at(-1).details).toEqual({ reason: 'A refresh token was used twice' });
  });
});

describe('registration', () => {
  const redirect_uris = ['http://localhost:1234/back'];

  test.each([
    { redirect_uris: ['javascript:alert(1)'] },
    { redirect_uris: ['data:text/html,x'] },
    { redirect_uris: ['http://chat.example.test/back'] },
    { redirect_uris: [] },
    { redirect_uris: Array(11).fill(redirect_uris[0]) },
    { redirect_uris, client_name: 'x'.repeat(1000) },
    { redirect_uris, token_endpoint_auth_method: 'private_key_jwt' },
    { redirect_uris, padding: 'x'.repeat(20_000) },
  ])('refuses fault %#', async (body) => {
    const answer = await register(body);
    expect([answer.status, (await answer.json()).error]).toEqual([400, expect.stringMatching(/^invalid_/)]);
  });

  test('stores a name and addresses, and only so many that nobody uses', async () => {
    const inUse = await connected();
    await app.sql(`insert into oauth_clients (id, client_id, name, redirect_uris, created_at)
                   select n, n, 'Unused', '{}', '2020-01-01' from generate_series(1, 1100) n`);
    const answer = await register({
      redirect_uris,
      client_name: 'Desk\u202e',
      skip_consent: true,
      logo_uri: 'https://a.test/',
    });
    const { rows } = await app.sql(
      'select name, skip_consent, icon from oauth_clients where client_id = $1',
      [(await answer.json()).client_id],
    );
    expect(rows).toEqual([{ name: 'Desk', skip_consent: null, icon: null }]);
    const unused = await app.sql(
      'select from oauth_clients where client_id not in (select client_id from oauth_consents)',
    );
    expect([unused.rowCount, await works(inUse.kept.tokens)]).toEqual([1000, true]);
  });

  test('is limited for each address', async () => {
    const statusFrom = async (address) =>
      (await register({ redirect_uris }, { [CLIENT_ADDRESS_HEADER]: address })).status;
    expect(await statusFrom('192.0.2.1')).toBe(201);
    await app.sql(`update attempts set count = 60 where address = '192.0.2.1'`);
    expect([await statusFrom('192.0.2.1'), await statusFrom('192.0.2.2')]).toEqual([429, 201]);
  });
});

test("the provider's other routes are closed", async () => {
  for (const route of ['introspect', 'create-client', 'continue', 'update-consent', 'authorize'])
    expect((await app.auth(`oauth2/${route}`, {}, owner.headers)).status, route).toBe(404);
});

test('a client from before published workflows calls them only once the person has allowed that', async () => {
  const person = await app.signUp();
  const document = build([add('mcp_trigger', 'Tool', { name: 'echo', description: 'Echoes.' })]);
  await createWorkflow(person, document, { active: true });
  const earlier = SCOPE_NAMES.filter((scope) => scope !== 'mcp:workflows');
  const client = await connected(person, earlier);
  await app.sql('update oauth_clients set scopes = $1 where client_id = $2', [
    [...earlier, 'offline_access'],
    client.kept.registration.client_id,
  ]);

  expect(await client.tools()).not.toContain('echo');
  await expect(client.call('echo')).rejects.toThrow('lacks mcp:workflows');
  const { refresh_token } = client.kept.tokens;
  const widened = { grant_type: 'refresh_token', refresh_token, scope: SCOPE_NAMES.join(' ') };
  expect((await (await post('token', client, widened)).json()).error).toBe('invalid_scope');

  await client.finish(await allow(client, person, SCOPE_NAMES));
  expect((await client.call('echo', { word: 'Hi' })).data.result).toEqual({ word: 'Hi' });
});

test("letting a client in takes a passkey where an environment is protected, and the organization's second factor", async () => {
  const account = newAccount();
  const person = await app.signUp(account);
  const browser = authBrowser(app, person.headers.cookie);
  const device = await browser.addPasskey(account.password);
  await person('mutation { setSecondFactorRequired(required: true) { id } }');
  await device.confirm(
    person,
    'mutation { setEnvironmentProtection(name: "production", isProtected: true) { name } }',
  );
  const client = newClient();
  const request = (await visit(await client.begin())).search.slice(1);
  const grant = { scopes: READ, workspaceId: await workspaceOf(person) };

  const byPassword = app.clientFor(await app.auth('sign-in/email', account));
  expect((await consent(byPassword, request, grant)).status).toBe(403);
  const signed = device.answer(await browser.post('oauth2/consent', { request, grant }));
  const wider = { request, grant: { ...grant, scopes: SCOPE_NAMES } };
  expect((await browser.post('oauth2/consent', wider, signed)).code).toBe('CONFLICT');
  expect(await clientsOf(person)).toEqual([]);

  await client.finish((await browser.post('oauth2/consent', { request, grant }, signed)).url);
  expect(await works(client.kept.tokens)).toBe(true);
});
