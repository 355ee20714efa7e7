import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { recordPolicyViolations } from './support/content-policy';
import { expect, test } from './support/test';

test('GraphiQL keeps to the content policy, and injected markup runs nothing', async ({
  page,
  expectedErrors,
}) => {
  const violations = await recordPolicyViolations(page);
  await page.goto('/graphiql');
  await expect(page.getByRole('heading', { level: 1 })).toBeAttached();
  expect(violations).toEqual([]);

  expectedErrors.push(/Content Security Policy/);
  await page.evaluate(() =>
    document.body.insertAdjacentHTML('beforeend', '<img src="/none" onerror="window.ran = 1">'),
  );
  await expect.poll(() => violations).toEqual(['script-src-attr inline']);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("another site's form cannot use the cookie, though its link can", async ({ page, server }) => {
  const site = await startLoopbackServer(
    () =>
      new Response(
        `<form method="post" action="${server.url}/api/auth/sign-out"><button>Send</button></form><a href="${server.url}/runs">Runs</a>`,
        { headers: { 'content-type': 'text/html' } },
      ),
  );
  // Another port of the same host gets the cookie, so SameSite is no help here.
  const sibling = site.url.replace('127.0.0.1', 'localhost');
  await page.goto(sibling);
  await page.getByRole('button').click();
  await expect(page.getByText('This request came from another site')).toBeVisible();
  await page.goto(sibling);
  await page.getByRole('link').click();
  await expect(page.getByRole('heading', { name: 'Runs' })).toBeVisible();
  await site.close();
});

test('a connection whose large request was refused serves the next one', async ({ server }) => {
  for (const [path, status] of [
    ['/api/graphql', 413],
    ['/api/mcp', 401],
  ]) {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    const body = JSON.stringify({ query: 'x'.repeat(900_000) });
    for (const isAgain of [false, true]) {
      const sent = request(server.url + path, {
        agent,
        method: 'POST',
        headers: { 'content-type': 'application/json' },
      }).end(body);
      const [[answer]] = await Promise.all([once(sent, 'response'), once(sent, 'finish')]);
      await text(answer);
      await setImmediate();
      expect([answer.statusCode, sent.reusedSocket], path).toEqual([status, isAgain]);
    }
    agent.destroy();
  }
});
