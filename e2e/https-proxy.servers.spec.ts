import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { request as forward } from 'node:http';
import { createServer } from 'node:https';
import { fillSignUp, signIn } from './pages/support';
import { newAccount } from './support/account';
import { expect, test } from './support/test';

test.use({ ignoreHTTPSErrors: true, signedIn: false });

test('behind an HTTPS proxy, the first account needs the setup code, and the cookie is secure', async ({
  page,
  context,
  startServer,
}) => {
  const pem = execFileSync(
    'openssl',
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -'.split(' '),
    { stdio: 'pipe' },
  );
  const proxy = createServer({ key: pem, cert: pem }, (incoming, outgoing) => {
    const { method, url: path, socket } = incoming;
    const headers = {
      ...incoming.headers,
      'x-forwarded-proto': 'https',
      'x-forwarded-for': socket.remoteAddress,
    };
    const onward = forward({ host: '127.0.0.1', port, method, path, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on('error', () => outgoing.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const url = `https://localhost:${proxy.address().port}`;
  const { port, output } = await startServer({ FLOWGRID_URL: url });
  const account = newAccount();
  await page.goto(url);
  await page.getByLabel('Setup code').fill('a guess');
  await fillSignUp(page, account);
  await expect(page.getByRole('main').getByRole('alert')).toContainText('not the setup code');
  await page.getByLabel('Setup code').fill(/Setup code for the first account: (\S+)/.exec(output())[1]);
  await fillSignUp(page, account);
  await expect(page.getByRole('complementary', { name: 'Sidebar' })).toContainText('owner');
  await page.goto('about:blank');
  await context.clearCookies();

  const response = await page.goto(`${url}/runs`);
  expect(response.headers()['strict-transport-security']).toBe('max-age=31536000');
  await signIn(page, account);
  await expect(page.getByRole('heading', { name: 'Runs' })).toBeVisible();
  expect(await context.cookies()).toMatchObject([
    { name: '__Secure-flowgrid.session_token', secure: true, httpOnly: true, sameSite: 'Lax' },
  ]);
  await page.goto('about:blank');
  proxy.close().closeAllConnections();
});
