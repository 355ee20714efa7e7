import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createWorkflow, newAccount, runStatus, startTestApp } from '@/graphql/testing/app';
import { passkeyObstacle } from '@/lib/base/terms/passkeys';
import { chain } from '@/lib/workflow/testing/build';
import { run as resetPasswordCommand } from '../../commands/reset-password';
import { authBrowser, codeFor, newAuthenticator } from '../testing/authenticator';

let app;
beforeAll(async () => {
  app = await startTestApp({ FLOWGRID_OPEN_SIGNUP: '1' });
});
afterAll(() => app.stop());

async function person(inviter?) {
  const account = newAccount();
  const invitation = await inviter?.(
    `mutation { createInvitation(email: "${account.email}", role: admin) { token } }`,
  );
  const browser = authBrowser(app);
  await browser.post('sign-up/email', { ...account, invitation: invitation?.createInvitation.token });
  return { account, password: account.password, browser, api: browser.api() };
}

async function withPasskey(inviter?) {
  const someone = await person(inviter);
  return { ...someone, device: await someone.browser.addPasskey(someone.password) };
}

async function signedInAgain(account) {
  const browser = authBrowser(app);
  return { browser, answer: await browser.post('sign-in/email', account) };
}

async function addApp({ browser, password }) {
  const added = await browser.post('two-factor/enable', { password });
  expect((await browser.post('two-factor/verify-totp', { code: await codeFor(added.totpURI) })).status).toBe(
    200,
  );
  return added;
}

const refusalOf = (attempt) =>
  attempt.then(
    () => Promise.reject(new Error('It was not refused.')),
    (error) => error,
  );
const outcomeOf = async (api, query = '{ viewer { id } }') =>
  (await api.raw(query)).errors?.[0].extensions.code ?? 'OK';
const actions = async (api) =>
  (await api('{ auditEvents { items { action } } }')).auditEvents.items.map(({ action }) => action);
const protect = (isProtected = true) =>
  `mutation { setEnvironmentProtection(name: "production", isProtected: ${isProtected}) { name } }`;

describe('passkeys', () => {
  test('the first takes the password, at both ends of the ceremony, and then signs in alone', async () => {
    const { browser, password, api } = await person();
    const device = newAuthenticator();
    expect((await browser.post('passkey/generate-register-options', { password: 'wrong' })).status).toBe(400);
    const response = device.create(await browser.post('passkey/generate-register-options', { password }));
    expect((await browser.post('passkey/verify-registration', { name: 'Laptop', response })).status).toBe(
      400,
    );
    // The second stands for a repeat after a lost answer.
    for (const _ of [1, 2])
      expect(
        (await browser.post('passkey/verify-registration', { name: 'Laptop', response, password })).status,
      ).toBe(200);
    expect((await api('{ account { passkeys { name } } }')).account.passkeys).toEqual([{ name: 'Laptop' }]);

    for (const [verified, outcome] of [
      [false, 'UNAUTHENTICATED'],
      [true, 'OK'],
    ]) {
      const fresh = authBrowser(app);
      const options = await fresh.post('passkey/generate-authenticate-options');
      await fresh.post('passkey/verify-authentication', { response: device.get(options, { verified }) });
      expect(await outcomeOf(fresh.api())).toBe(outcome);
    }
    expect((await actions(api)).slice(0, 2)).toEqual(['account.sign_in', 'account.add_passkey']);
  });

  test('once there is one, a password changes no second factor, and the old passkey signs for one new one', async () => {
    const { browser, password, api, device } = await withPasskey();
    const passkeys = async () => (await api('{ account { passkeys { id } } }')).account.passkeys;
    const [{ id }] = await passkeys();
    const options = await browser.post('passkey/generate-register-options', { password });
    const [wanted, slippedIn] = [newAuthenticator(), newAuthenticator()];
    const adding = (other) => ({ name: 'Phone', password, response: other.create(options) });
    for (const [route, body] of [
      ['passkey/verify-registration', adding(slippedIn)],
      ['passkey/remove', { id, password }],
      ['two-factor/enable', { password }],
      ['two-factor/disable', { password }],
      ['two-factor/generate-backup-codes', { password }],
    ])
      expect(await browser.post(route, body), route).toMatchObject({ status: 400, code: 'NEEDS_USER' });

    const refusal = await browser.post('passkey/verify-registration', adding(wanted));
    const register = async (other, signer) =>
      (await browser.post('passkey/verify-registration', adding(other), signer.answer(refusal))).code;
    expect(await register(wanted, wanted)).toBe('FORBIDDEN');
    expect(await register(slippedIn, device)).toBe('CONFLICT');
    expect(await register(wanted, device)).toBeUndefined();
    expect(await passkeys()).toHaveLength(2);

    await browser.post('passkey/remove', { id }, wanted.answer(await browser.post('passkey/remove', { id })));
    expect(await passkeys()).toEqual([{ id: expect.not.stringMatching(id) }]);
    expect((await (await withPasskey()).browser.post('passkey/remove', (await passkeys())[0])).status).toBe(
      404,
    );
  });

  test('what a password began before the first passkey cannot be finished after it', async () => {
    const { account, password, browser } = await person();
    const { browser: program } = await signedInAgain(account);
    const options = await program.post('passkey/generate-register-options', { password });
    const { totpURI } = await program.post('two-factor/enable', { password });
    await browser.addPasskey(password);
    const late = { name: 'Late', password, response: newAuthenticator().create(options) };
    expect((await program.post('passkey/verify-registration', late)).code).toBe('NEEDS_USER');
    expect((await program.post('two-factor/verify-totp', { code: await codeFor(totpURI) })).status).toBe(400);
  });

  test("the plugins' other routes are closed", async () => {
    const { browser } = await withPasskey();
    for (const route of [
      'passkey/delete-passkey',
      'passkey/update-passkey',
      'two-factor/get-totp-uri',
      'two-factor/send-otp',
    ])
      expect((await browser.post(route)).status, route).toBe(404);
  });

  test.each([
    ['http://localhost:3000', 'http://localhost:3000', undefined],
    ['https://flowgrid.example.test', 'https://flowgrid.example.test', undefined],
    ['http://flowgrid.example.test', 'http://flowgrid.example.test', 'set FLOWGRID_URL'],
    ['https://192.0.2.7', 'https://192.0.2.7', 'set FLOWGRID_URL'],
    ['http://[::1]:3000', 'http://[::1]:3000', 'set FLOWGRID_URL'],
    ['http://localhost:3000', 'http://127.0.0.1:3000', 'own address, http://localhost:3000'],
  ])('a server at %s, opened as %s, says what is in their way', (server, page, advice) => {
    expect(passkeyObstacle(server, page)).toEqual(advice && expect.stringContaining(advice));
  });
});

describe('an authenticator app', () => {
  test('is asked for after the password, and each recovery code stands in for it once', async () => {
    const someone = await person();
    const { account, password } = someone;
    expect((await someone.browser.post('two-factor/enable', { password: 'wrong' })).status).toBe(400);
    const { totpURI, backupCodes } = await addApp(someone);

    async function signInWith(route, code) {
      const { browser, answer } = await signedInAgain(account);
      expect([answer.user, await outcomeOf(browser.api())]).toEqual([undefined, 'UNAUTHENTICATED']);
      const { message } = await browser.post(`two-factor/${route}`, { code, trustDevice: true });
      expect(browser.api().headers.cookie).not.toContain('trust');
      return message ?? outcomeOf(browser.api());
    }
    expect(await signInWith('verify-totp', '000000x')).toContain('wrong or too old');
    expect(await signInWith('verify-totp', await codeFor(totpURI))).toBe('OK');
    expect(await signInWith('verify-backup-code', ` ${backupCodes[0]} `)).toBe('OK');
    expect(await signInWith('verify-backup-code', backupCodes[0])).toContain('used already');
    await someone.browser.post('two-factor/generate-backup-codes', { password });
    expect(await signInWith('verify-backup-code', backupCodes[1])).toContain('used already');

    await someone.browser.post('two-factor/disable', { password });
    expect((await actions(someone.browser.api())).slice(0, -2).reverse()).toEqual([
      'account.add_authenticator',
      'account.sign_in',
      'account.sign_in',
      'account.use_recovery_code',
      'account.renew_recovery_codes',
      'account.remove_authenticator',
    ]);
    expect((await signedInAgain(account)).answer.user).toBeDefined();
  });

  test('a session that has given no code cannot add the first passkey, and its guesses are limited', async () => {
    const someone = await person();
    const { browser: older } = await signedInAgain(someone.account);
    const { totpURI } = await addApp(someone);
    await expect(older.addPasskey(someone.password)).rejects.toThrow('Give a code');
    for (let guess = 0; guess < 10; guess++) await older.post('two-factor/verify-totp', { code: 'wrong' });
    expect((await older.post('two-factor/verify-totp', { code: await codeFor(totpURI) })).status).toBe(429);
  });
});

test('an organization that requires a second factor opens only to sessions that gave one, and to keys', async () => {
  const owner = await person();
  const member = await person(owner.api);
  const key = await app.createKey(member.api, ['workflows:read']);
  const requiring = 'mutation { setSecondFactorRequired(required: true) { requiresSecondFactor } }';
  await expect(owner.api(requiring)).rejects.toThrow('would shut you out');
  const device = await owner.browser.addPasskey(owner.password);
  await owner.api(requiring);

  expect(await refusalOf(member.api('{ workflows { total } }'))).toMatchObject({
    code: 'FORBIDDEN',
    needs: { secondFactor: true },
  });
  expect([
    await outcomeOf(member.api, '{ account { id } }'),
    await outcomeOf(key, '{ workflows { total } }'),
  ]).toEqual(['OK', 'OK']);
  const { backupCodes } = await member.browser.post('two-factor/enable', { password: member.password });
  expect((await member.browser.post('two-factor/verify-backup-code', { code: backupCodes[0] })).code).toBe(
    'CONFLICT',
  );
  await addApp(member);
  expect(await outcomeOf(member.browser.api())).toBe('OK');
  await member.browser.post('two-factor/disable', { password: member.password });
  expect(await outcomeOf(member.browser.api())).toBe('FORBIDDEN');

  const { browser } = await signedInAgain(owner.account);
  expect(await outcomeOf(browser.api())).toBe('FORBIDDEN');
  await browser.post('passkey/vouch', {}, device.answer(await browser.post('passkey/vouch')));
  expect(await outcomeOf(browser.api())).toBe('OK');
});

describe('a protected environment', () => {
  const document = chain(['wait', 'Hold', { seconds: 3_600 }]);
  const RUN = 'mutation ($id: ID!, $input: JSON) { runWorkflow(id: $id, input: $input) { id } }';
  let owner;
  let second;
  let newcomer;
  let key;
  let id;
  const runCount = async () =>
    (await owner.api(`{ runs(workflowId: "${id}") { items { id } } }`)).runs.items.length;

  beforeAll(async () => {
    owner = await withPasskey();
    [second, newcomer] = [await withPasskey(owner.api), await person(owner.api)];
    key = await app.createKey(owner.api, ['runs:write']);
    id = await createWorkflow(owner.api, { ...document, name: 'Payroll' }, { active: true });
    await owner.api('mutation { createEnvironment(name: "staging") { name } }');
    await owner.device.confirm(owner.api, protect());
  });

  test('says what is to be confirmed, stores nothing until then, and logs the passkey', async () => {
    const [logged, runs] = [await actions(owner.api), await runCount()];
    const refusal = await refusalOf(owner.api(RUN, { id, input: { month: 'May' } }));
    expect(refusal).toMatchObject({ code: 'NEEDS_USER', retryable: false });
    expect(refusal.needs.passkey).toMatchObject({
      action: "run 'Payroll' in production",
      facts: [
        ['Active now', 'Version 1'],
        ['Input', '{"month":"May"}'],
      ],
    });
    expect([await actions(owner.api), await runCount()]).toEqual([logged, runs]);

    const { runWorkflow } = await owner.api.with(owner.device.answer(refusal))(RUN, {
      id,
      input: { month: 'May' },
    });
    await expect.poll(() => runStatus(owner.api, runWorkflow.id), { timeout: 30_000 }).toBe('WAITING');
    expect(await actions(owner.api)).toEqual(['run.start', 'passkey.confirm', ...logged]);
  });

  test('an assertion counts once, for its person, operation and arguments, if they were verified here', async () => {
    const runs = await runCount();
    const refusal = await refusalOf(owner.api(RUN, { id }));
    const signed = owner.device.answer(refusal);
    const run = `mutation { runWorkflow(id: "${id}") { id } }`;
    for (const [api, headers, query, outcome] of [
      [owner.api, owner.device.answer(refusal, { verified: false }), run, 'FORBIDDEN'],
      [owner.api, owner.device.answer(refusal, { origin: 'http://localhost:4000' }), run, 'FORBIDDEN'],
      [owner.api, second.device.answer(refusal), run, 'FORBIDDEN'],
      [owner.api, { 'x-flowgrid-passkey': '{"id":' }, run, 'FORBIDDEN'],
      [second.api, second.device.answer(refusal), run, 'CONFLICT'],
      [owner.api, signed, `mutation { runWorkflow(id: "${id}", input: {}) { id } }`, 'CONFLICT'],
      [owner.api, signed, `mutation { deactivateWorkflow(id: "${id}") { id } }`, 'CONFLICT'],
      [
        owner.api,
        signed,
        `mutation { a: runWorkflow(id: "${id}") { id } b: runWorkflow(id: "${id}") { id } }`,
        'FORBIDDEN',
      ],
      [owner.api, signed, run, 'FORBIDDEN'],
    ])
      expect(await outcomeOf(api.with(headers), query), query).toBe(outcome);
    expect(await runCount()).toBe(runs + 1);
  });

  test('an assertion lapses after two minutes, and with the revision that it was asked for', async () => {
    const draft = await createWorkflow(owner.api, document);
    const activate = `mutation { activateWorkflow(id: "${draft}") { id } }`;
    const signed = owner.api.with(owner.device.answer(await refusalOf(owner.api(activate))));
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 121_000 });
    await expect(signed(activate).finally(vi.useRealTimers)).rejects.toThrow('took too long');
    await owner.api(
      `mutation ($document: WorkflowDocument!) { saveWorkflow(id: "${draft}", baseRevision: 1, document: $document) { id } }`,
      {
        document: chain(['wait', 'Other', { seconds: 1 }]),
      },
    );
    await expect(signed(activate)).rejects.toThrow('changed since');
  });

  test('a test of the canvas outlasts an auto-save', async () => {
    const draft = await createWorkflow(owner.api, document);
    const header = 'mutation ($document: WorkflowDocument!)';
    const testing = `${header} { testWorkflow(id: "${draft}", document: $document) { isTest } }`;
    const signed = owner.api.with(owner.device.answer(await refusalOf(owner.api(testing, { document }))));
    await owner.api(
      `${header} { saveWorkflow(id: "${draft}", baseRevision: 1, document: $document) { id } }`,
      {
        document: { ...document, description: 'Edited' },
      },
    );
    expect(await signed(testing, { document })).toEqual({ testWorkflow: { isTest: true } });
  });

  test('a secret takes the passkey in any environment, since every run masks it', async () => {
    await owner.api('mutation { createEnvironment(name: "scratch") { name } }');
    const create =
      'mutation { createSecret(environment: "scratch", name: "a", value: "DE8937", hosts: ["127.0.0.1"]) { id } }';
    expect(await outcomeOf(owner.api, create)).toBe('NEEDS_USER');
  });

  test('a repeat after a lost answer gets the receipt, with no second passkey and no second run', async () => {
    const runs = await runCount();
    const keyed = owner.api.with({ 'idempotency-key': 'once' });
    const first = await owner.device.confirm(keyed, RUN, { id });
    expect([await keyed(RUN, { id }), await runCount()]).toEqual([first, runs + 1]);
  });

  test('one passkey retries several runs', async () => {
    const failing = await createWorkflow(owner.api, chain(['stop_and_error', 'Stop', { message: 'No' }]));
    await owner.device.confirm(owner.api, `mutation { activateWorkflow(id: "${failing}") { id } }`);
    const ids = [];
    for (const _ of [1, 2]) ids.push((await key(RUN, { id: failing })).runWorkflow.id);
    for (const each of ids)
      await expect.poll(() => runStatus(owner.api, each), { timeout: 30_000 }).toBe('FAILED');
    const retry = 'mutation ($ids: [ID!]!) { retryRuns(ids: $ids) { refusal } }';
    expect((await owner.device.confirm(owner.api, retry, { ids })).retryRuns).toEqual([
      { refusal: null },
      { refusal: null },
    ]);
  });

  test('nobody is asked in vain, or about another environment, and a person with no passkey is told how to add one', async () => {
    const draft = await createWorkflow(owner.api, document);
    expect(await outcomeOf(owner.api, `mutation { runWorkflow(id: "${draft}") { id } }`)).toBe('CONFLICT');
    await newcomer.api(`mutation { activateWorkflow(id: "${draft}", environment: "staging") { id } }`);
    await newcomer.api(`mutation { deleteWorkflow(id: "${draft}") }`);
    const refusal = await refusalOf(newcomer.api(RUN, { id }));
    expect([refusal.code, refusal.needs, refusal.message]).toEqual([
      'NEEDS_USER',
      undefined,
      expect.stringContaining('Add one under Account'),
    ]);
  });

  test("the organization's other workspaces are no way to its allowance, its requirement or its ownership", async () => {
    const { createWorkspace } = await owner.api('mutation { createWorkspace(name: "Side") { id } }');
    const there = owner.api.with({ 'x-flowgrid-workspace': createWorkspace.id });
    await owner.api(
      `mutation { openWorkspace(id: "${(await second.api('{ viewer { workspace { id } } }')).viewer.workspace.id}") { role } }`,
    );
    for (const call of [
      'setRunAllowance(monthlyRuns: 1) { used }',
      'setSecondFactorRequired(required: false) { id }',
      'createInvitation(email: "new@example.test", role: owner) { token }',
    ])
      expect(await outcomeOf(there, `mutation { ${call} }`), call).toBe('NEEDS_USER');
    expect(
      await outcomeOf(
        there,
        'mutation { createInvitation(email: "new@example.test", role: admin) { token } }',
      ),
    ).toBe('OK');
  });
});

test('a new password leaves the second factors, until the operator removes them for a locked-out owner', async () => {
  const owner = await withPasskey();
  await owner.device.confirm(owner.api, protect());
  vi.stubEnv('DATABASE_URL', app.databaseUrl);
  const print = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => {
    vi.unstubAllEnvs();
    print.mockRestore();
  });
  async function reset(...flags) {
    print.mockClear();
    await resetPasswordCommand([owner.account.email, ...flags]);
    const password = print.mock.calls[0][0].split(': ')[1];
    return { password, ...(await signedInAgain({ ...owner.account, password })) };
  }

  const kept = await reset();
  expect(print.mock.lastCall[0]).toContain('--remove-second-factors');
  await expect(kept.browser.addPasskey(kept.password)).rejects.toThrow('a password is not enough');

  const { browser, password } = await reset('--remove-second-factors');
  await (await browser.addPasskey(password)).confirm(browser.api(), protect(false));
  expect(await actions(browser.api())).toContain('account.remove_second_factors');
});
