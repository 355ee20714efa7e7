import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { newAccount, startTestApp } from '@/graphql/testing/app';
import { startMailbox } from '@/lib/platform/mail/testing/mailbox';
import { run as resetPasswordCommand } from '../commands/reset-password';
import { CLIENT_ADDRESS_HEADER } from './client-address';
import { RELAYED_HEADER } from './setup-code';
import { authBrowser, codeFor } from './testing/authenticator';
import { startIdentityProvider } from './testing/identity-provider';

const ORIGIN = 'http://localhost:3000';

let app;
let mailbox;
let provider;

beforeAll(async () => {
  [mailbox, provider] = [await startMailbox(), await startIdentityProvider()];
  provider.serve(ORIGIN);
  app = await startTestApp({ FLOWGRID_OPEN_SIGNUP: '1', SMTP_URL: mailbox.url, ...provider.settings });
});
afterEach(() => {
  app.config.openSignup = true;
});
afterAll(async () => {
  await app.stop();
  await mailbox.close();
  provider.close();
});

const cookieOf = (response) =>
  response.headers
    .getSetCookie()
    .map((each) => each.split(';')[0])
    .join('; ');
const from = (address) => ({ [CLIENT_ADDRESS_HEADER]: address });
const signIn = (account, headers) => app.auth('sign-in/email', account, headers);
const isSignedIn = async (api) => !(await api.raw('{ account { id } }')).errors;

async function member() {
  const account = newAccount();
  const response = await app.auth('sign-up/email', account);
  return { ...account, api: app.clientFor(response), cookie: cookieOf(response) };
}

test('single sign-on needs the setup code too, until there is an account', async () => {
  const start = async (setupCode) =>
    (await app.auth('sso/start', { setupCode }, { [RELAYED_HEADER]: '1' })).status;
  expect([await start(undefined), await start('wrong'), await start(app.setupCode)]).toEqual([403, 403, 200]);
  await member();
  expect(await start(undefined)).toBe(200);
});

describe('passwords', () => {
  async function resetToken(email, headers) {
    const before = mailbox.mailsTo(email).length;
    expect((await app.auth('password/forgot', { email }, headers)).status).toBe(200);
    await expect.poll(() => mailbox.mailsTo(email), { timeout: 20_000 }).toHaveLength(before + 1);
    const link = new URL(mailbox.mailsTo(email).at(-1).link);
    expect(link.origin + link.pathname).toBe(`${ORIGIN}/reset-password`);
    return link.searchParams.get('token');
  }
  const reset = async (token, newPassword = 'a new password') =>
    (await app.auth('password/reset', { token, newPassword })).status;

  test('a change needs the current one, and signs out the other devices', async () => {
    const { email, password, api, cookie } = await member();
    const other = app.clientFor(await signIn({ email, password }));
    const change = async (currentPassword, newPassword, headers = { cookie }) =>
      (await app.auth('password/change', { currentPassword, newPassword }, headers)).status;

    expect(await change(password, 'a new password', {})).toBe(401);
    expect(await change('wrong', 'a new password')).toBe(400);
    expect(await change(password, 'short')).toBe(400);
    expect(await isSignedIn(other)).toBe(true);
    expect(await change(password, 'a new password')).toBe(200);
    expect([await isSignedIn(api), await isSignedIn(other)]).toEqual([true, false]);
    expect((await signIn({ email, password })).status).toBe(401);
    expect((await signIn({ email, password: 'a new password' })).status).toBe(200);
  });

  test("the newest link works once, leads to this server whatever the request's host, and ends every sign-in", async () => {
    const { email, api } = await member();
    const replaced = await resetToken(email);
    const token = await resetToken(email, { host: 'other.test', 'x-forwarded-host': 'other.test' });
    expect([
      await reset(replaced),
      await reset(token, 'short'),
      await reset(token),
      await reset(token),
    ]).toEqual([403, 400, 200, 403]);
    expect(await isSignedIn(api)).toBe(false);
    expect((await signIn({ email, password: 'a new password' })).status).toBe(200);
  });

  test('the command reaches the database in DATABASE_URL, and ends every sign-in', async () => {
    const { email, api } = await member();
    vi.stubEnv('DATABASE_URL', app.databaseUrl);
    const print = vi.spyOn(console, 'log').mockImplementation(() => {});
    await resetPasswordCommand([email.toUpperCase()]);
    const password = print.mock.calls[0][0].split(' ').at(-1);
    print.mockRestore();
    vi.unstubAllEnvs();
    expect([await isSignedIn(api), (await signIn({ email, password })).status]).toEqual([false, 200]);
  });

  describe('and API keys', () => {
    async function withKeys() {
      const person = await member();
      const keys = [];
      for (const more of [[], [], ['mcp:consequential']])
        keys.push(await app.createKey(person.api, ['workflows:read', ...more]));
      const params = { name: 'fg_workflows_search', arguments: {} };
      const called = await app.mcp(
        new Request(`${ORIGIN}/api/mcp`, {
          method: 'POST',
          headers: {
            ...keys[1].headers,
            'content-type': 'application/json',
            accept: 'application/json, text/event-stream',
          },
          body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
        }),
      );
      expect(await called.text()).toContain('"ok":true');
      const working = () =>
        Promise.all(keys.map(async (key) => !(await key.raw('{ workflows { total } }')).errors));
      return { ...person, working };
    }
    const byChange = ({ password, cookie }, choice) =>
      app.auth(
        'password/change',
        { currentPassword: password, newPassword: password, ...choice },
        { cookie },
      );
    const byLink = async ({ email, password }, choice) =>
      app.auth('password/reset', { token: await resetToken(email), newPassword: password, ...choice });
    async function byCommand({ email }, flags) {
      vi.stubEnv('DATABASE_URL', app.databaseUrl);
      const print = vi.spyOn(console, 'log').mockImplementation(() => {});
      await resetPasswordCommand([email, ...flags]).finally(() => {
        print.mockRestore();
        vi.unstubAllEnvs();
      });
    }

    test.each([
      ['a change', byChange, {}, true],
      ['a change that asks for it', byChange, { revokeKeys: true }, false],
      ['a link', byLink, {}, false],
      ['a link that keeps them', byLink, { revokeKeys: false }, true],
      ['the command', byCommand, ['--revoke-api-keys'], false],
      ['the command that keeps them', byCommand, ['--keep-api-keys'], true],
    ])('those of MCP clients end, and the others as chosen: %s', async (_, replace, choice, isKept) => {
      const person = await withKeys();
      await replace(person, choice);
      expect(await person.working()).toEqual([isKept, false, false]);
      const { rowCount } = await app.sql(
        `select from audit_events where action = 'api_key.revoke'
         and workspace_id = (select workspace_id from members join users on users.id = user_id where email = $1)`,
        [person.email],
      );
      expect(rowCount).toBe(isKept ? 2 : 3);
    });

    test('they are shown first, to their person alone, and the command wants a choice', async () => {
      const person = await withKeys();
      const shown = [false, true, true].map((servesMcp) => ({ name: 'Test key', servesMcp }));
      const ofLink = async (token) =>
        (await app.signedOut(`{ resetLinkKeys(token: "${token}") { name servesMcp } }`)).resetLinkKeys;
      expect((await person.api('{ account { keys { name servesMcp } } }')).account.keys).toEqual(shown);
      expect([await ofLink(await resetToken(person.email)), await ofLink('other')]).toEqual([shown, []]);
      await expect(byCommand(person, [])).rejects.toThrow(/'Test key'.*--revoke-api-keys/);
      expect([await isSignedIn(person.api), await person.working()]).toEqual([true, [true, true, true]]);
    });
  });

  test('a link expires', async () => {
    const token = await resetToken((await member()).email);
    await app.sql(`update password_resets set expires_at = now() - interval '1 second'`);
    expect(await reset(token)).toBe(403);
  });

  test('an unknown address gets the same answers, and the same limit', async () => {
    const statuses = async (email) => {
      const seen = [];
      for (let n = 0; n < 6; n++) seen.push((await app.auth('password/forgot', { email })).status);
      return seen;
    };
    const expected = [200, 200, 200, 200, 200, 429];
    expect([await statuses((await member()).email), await statuses(newAccount().email)]).toEqual([
      expected,
      expected,
    ]);
  });

  test('guesses sent at once stop at the limit, lock out no other address, and a reset lifts it', async () => {
    const { email, password } = await member();
    const guesses = await Promise.all(
      Array.from({ length: 13 }, (_, n) =>
        signIn({ email: n % 2 ? email : email.toUpperCase(), password: 'a guess' }, from('192.0.2.1')),
      ),
    );
    expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);
    const refused = await signIn({ email, password }, from('192.0.2.1'));
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await refused.json()).message).toMatch(/Too many attempts. Try again in \d+ minutes/);
    expect((await signIn({ email, password }, from('192.0.2.2'))).status).toBe(200);

    await reset(await resetToken(email), password);
    expect((await signIn({ email, password }, from('192.0.2.1'))).status).toBe(200);
  });
});

test('successes are not counted; a spent account or address is refused until its window ends', async () => {
  const [first, second] = [await member(), await member()];
  const status = async ({ email, password }, address) =>
    (await signIn({ email, password }, from(address))).status;
  expect(await status(first, '192.0.2.3')).toBe(200);
  expect((await app.sql(`select from attempts where address = '192.0.2.3' and count > 0`)).rowCount).toBe(0);

  await app.sql(`update attempts set count = 100 where address = '192.0.2.3' and account = ''`);
  await app.sql(`update attempts set count = 50 where address = '' and account = $1`, [first.email]);
  expect([
    await status(second, '192.0.2.3'),
    await status(first, '192.0.2.4'),
    await status(second, '192.0.2.4'),
  ]).toEqual([429, 429, 200]);
  await app.sql(`update attempts set resets_at = now() - interval '1 second'`);
  expect(await status(first, '192.0.2.3')).toBe(200);
});

test('refused sign-ups are limited too', async () => {
  const attempt = async (account) =>
    (await app.auth('sign-up/email', { ...account, invitation: 'guess' }, from('192.0.2.5'))).status;
  const account = newAccount();
  for (let n = 0; n < 10; n++) expect(await attempt(account)).toBe(403);
  expect(await attempt(account)).toBe(429);
});

test("a person signs out their own devices, and nobody else's", async () => {
  const [{ email, password, api }, stranger] = [await member(), await member()];
  const phone = app.clientFor(
    await signIn({ email, password }, { 'user-agent': 'Phone', ...from('192.0.2.6') }),
  );
  const laptop = app.clientFor(await signIn({ email, password }));
  const { devices } = (await api('{ account { devices { id isCurrent userAgent address } } }')).account;
  expect(devices).toMatchObject([
    { isCurrent: true },
    { isCurrent: false },
    { userAgent: 'Phone', address: '192.0.2.6' },
  ]);

  const signOutPhone = `mutation { signOutOtherDevices(id: "${devices[2].id}") }`;
  await expect(stranger.api(signOutPhone)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await api(signOutPhone);
  expect([await isSignedIn(phone), await isSignedIn(laptop)]).toEqual([false, true]);
  expect(await api('mutation { signOutOtherDevices }')).toEqual({ signOutOtherDevices: 1 });
  expect([await isSignedIn(laptop), await isSignedIn(api), await isSignedIn(stranger.api)]).toEqual([
    false,
    true,
    true,
  ]);
});

test("the library's other routes are closed, and a bad body is refused", async () => {
  const { cookie } = await member();
  for (const route of [
    'update-user',
    'change-email',
    'delete-user',
    'sign-in/social',
    'link-social',
    'reset-password',
    'sign-in/email/',
  ])
    expect((await app.auth(route, { name: 'Other' }, { cookie })).status, route).toBe(404);
  for (const body of [null, [], { email: 1 }, { email: 'a@example.test', password: 'x'.repeat(20_000) }])
    expect((await signIn(body)).status).toBe(400);
});

describe('single sign-on', () => {
  async function sso(claims, { login = randomUUID(), tamper = () => {}, ...trip } = {}) {
    provider.people.set(login, claims);
    const start = await app.auth('sso/start', trip);
    const callback = await provider.logIn((await start.json()).url, login);
    const headers = { cookie: cookieOf(start) };
    tamper(callback, headers);
    const response = await app.visitAuth(callback, headers);
    return { api: app.clientFor(response), path: response.headers.get('location').replace(ORIGIN, '') };
  }
  const verified = (email = newAccount().email) => ({ email, email_verified: true, name: 'From provider' });
  const idOf = async (api) => (await api('{ account { id } }')).account.id;

  test('a newcomer gets an account, and is known by their subject from then on', async () => {
    const first = await sso(verified(), { login: 'newcomer', next: '/runs?status=FAILED' });
    expect(first.path).toBe('/runs?status=FAILED');
    expect((await first.api('{ account { name hasPassword } }')).account).toEqual({
      name: 'From provider',
      hasPassword: false,
    });
    const again = await sso(verified(), { login: 'newcomer', next: 'https://other.test/' });
    expect([again.path, await idOf(again.api)]).toEqual(['/', await idOf(first.api)]);
  });

  test("its sign-in ends after a day, however it is used, while a password's is extended", async () => {
    const { api } = await sso(verified());
    const [released, byPassword] = [(await sso(verified())).api, (await member()).api];
    const setTimes = async (who, age, left) =>
      app.sql(
        'update sessions set created_at = now() - $2::interval, expires_at = now() + $3::interval where user_id = $1',
        [await idOf(who), age, left],
      );
    async function hoursLeft(who) {
      // The other cookies are the browser's to drop.
      const cookie = who.headers.cookie.split('; ').find((each) => each.includes('session_token'));
      const { rows } = await app.sql('select expires_at from sessions where user_id = $1', [
        await idOf(who.with({ cookie })),
      ]);
      return Math.round((rows[0].expires_at - Date.now()) / 3_600_000);
    }
    const { email } = (await api('{ account { email } }')).account;
    expect(await hoursLeft(api)).toBe(24);
    await app.sql(
      `insert into accounts (id, user_id, account_id, provider_id) select id, id, id, 'credential' from users where email = $1`,
      [email],
    );
    await setTimes(api, '23 hours', '1 hour');
    for (const who of [released, byPassword]) await setTimes(who, '5 days', '2 days');
    expect([await hoursLeft(api), await hoursLeft(released), await hoursLeft(byPassword)]).toEqual([
      1, 48, 168,
    ]);
  });

  test('where sign-up is closed, it takes an invitation to that address', async () => {
    const owner = await member();
    const claims = verified();
    const { token } = (
      await owner.api(`mutation { createInvitation(email: "${claims.email}", role: operator) { token } }`)
    ).createInvitation;
    app.config.openSignup = false;
    expect((await sso(claims)).path).toBe('/sign-in?refused=not-invited');
    expect((await sso(verified(), { invitation: token })).path).toBe('/sign-in?refused=not-invited');
    expect((await app.sql('select from users where email = $1', [claims.email])).rowCount).toBe(0);
    const { api } = await sso(claims, { invitation: token });
    expect(await api('{ viewer { role } }')).toEqual({ viewer: { role: 'operator' } });
  });

  test('it links to an account only on a verified address', async () => {
    const { email, password, api } = await member();
    app.config.openSignup = false;
    const refused = await sso({ email, email_verified: false });
    expect([refused.path, await isSignedIn(refused.api)]).toEqual(['/sign-in?refused=unverified', false]);
    expect(await idOf((await sso(verified(email.toUpperCase()))).api)).toBe(await idOf(api));
    expect((await signIn({ email, password })).status).toBe(200);
  });

  test('where sign-up is open, whoever took the address first loses their way in', async () => {
    const { email, password, api } = await member();
    const key = await app.createKey(api, ['workflows:read']);
    expect(await isSignedIn((await sso(verified(email))).api)).toBe(true);
    expect([await isSignedIn(api), (await signIn({ email, password })).status]).toEqual([false, 401]);
    await expect(key('{ workflows { total } }')).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  });

  test('signing out and in through it does not shed the passkeys of an account that it has not linked', async () => {
    const { email, password, cookie, api } = await member();
    await authBrowser(app, cookie).addPasskey(password);
    expect((await sso(verified(email))).path).toBe('/sign-in?refused=has-second-factor');
    expect((await api('{ account { passkeys { name } } }')).account.passkeys).toHaveLength(1);
  });

  test('second factors rest on a recent sign-in, and are no way round the provider', async () => {
    const { api } = await sso(verified());
    const browser = authBrowser(app, api.headers.cookie);
    const userId = await idOf(api);
    const { totpURI } = await browser.post('two-factor/enable');
    await browser.post('two-factor/verify-totp', { code: await codeFor(totpURI) });
    const { rows } = await app.sql(
      "select expires_at < now() + '25 hours' as is_short from sessions where user_id = $1",
      [userId],
    );
    expect(rows).toEqual([{ is_short: true }]);

    const age = (by) =>
      app.sql('update sessions set created_at = now() - $2::interval where user_id = $1', [userId, by]);
    await age('11 minutes');
    await expect(browser.addPasskey()).rejects.toThrow('Sign out and in again');
    await age('9 minutes');
    const device = await browser.addPasskey();
    const fresh = authBrowser(app);
    const response = device.get(await fresh.post('passkey/generate-authenticate-options'));
    expect((await fresh.post('passkey/verify-authentication', { response })).message).toContain(
      'single sign-on',
    );
    expect(await isSignedIn(fresh.api())).toBe(false);
  });

  test('an answer with another state, in another browser or with no address signs nobody in', async () => {
    const outcomes = [
      await sso(verified(), { tamper: (callback) => callback.searchParams.set('state', 'other') }),
      await sso(verified(), { tamper: (_, headers) => Object.assign(headers, { cookie: '' }) }),
      await sso({ name: 'No address' }),
    ];
    expect(outcomes.map(({ path }) => path.split('=')[1])).toEqual(['failed', 'failed', 'no-email']);
    for (const { api } of outcomes) expect(await isSignedIn(api)).toBe(false);
  });
});
