import { startMailbox } from '@/lib/platform/mail/testing/mailbox';
import { startIdentityProvider } from '@/lib/server/auth/testing/identity-provider';
import { address, button, heading, link, signIn } from './pages/support';
import { expect, test } from './support/agent';
import { hydrated } from './support/waiting';

const sidebar = (page) => page.getByRole('complementary', { name: 'Sidebar' });

test.use({ signedIn: false });

test('single sign-on makes the first account, and a link by e-mail sets a password', async ({
  page,
  startServer,
}) => {
  const [provider, mailbox] = [await startIdentityProvider(), await startMailbox()];
  const { url } = await startServer({ ...provider.settings, SMTP_URL: mailbox.url });
  provider.serve(url);
  const email = 'first@example.test';
  provider.people.set('first', { email, email_verified: true, name: 'First Person' });
  provider.people.set('second', { email: 'second@example.test', email_verified: true });
  async function logInAs(login) {
    await button(page, 'Continue with Company ID').click();
    await page.getByLabel('Login').fill(login);
    await button(page, 'Log in').click();
  }

  await page.goto(`${url}/runs`);
  await logInAs('first');
  await expect(page).toHaveURL(address('/runs'));
  await expect(sidebar(page)).toContainText('First Personowner');

  await page.goto('about:blank');
  await page.context().clearCookies();
  await page.goto(`${url}/sign-in`);
  await logInAs('second');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('no invitation');

  await link(page, 'Forgot your password?').click();
  await expect(heading(page)).toHaveText('Reset your password');
  await page.getByLabel('Email').fill(email);
  await button(page, 'Send the link').click();
  await expect.poll(() => mailbox.mailsTo(email)).toHaveLength(1);
  await page.goto(mailbox.mailsTo(email)[0].link);
  await (await hydrated(page.getByLabel('New password'))).fill('a new password');
  await button(page, 'Change password').click();
  await signIn(page, { email, password: 'a new password' });
  await expect(sidebar(page)).toContainText('First Person');
  await page.goto(mailbox.mailsTo(email)[0].link);
  await expect(heading(page)).toHaveText('This link no longer works');
  await mailbox.close();
  provider.close();
});
