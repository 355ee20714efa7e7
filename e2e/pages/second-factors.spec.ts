import { codeFor } from '@/lib/server/auth/testing/authenticator';
import { addFirstPasskey, givePasskey, plugInAuthenticator } from '../support/authenticator';
import { expect, test } from '../support/test';
import { hydrated } from '../support/waiting';

test('a person adds both second factors, requires one, and signs in with each', async ({
  page,
  context,
  account,
}) => {
  const device = await plugInAuthenticator(page);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const home = page.getByRole('complementary', { name: 'Sidebar' });
  async function signInByPassword() {
    await context.clearCookies();
    await page.goto('/sign-in?next=/account');
    await (await hydrated(page.getByLabel('Email'))).fill(account.email);
    await page.getByLabel('Password').fill(account.password);
    await button('Sign in').click();
  }

  await page.goto('/account');
  await addFirstPasskey(page, account.password);
  await page.goto('/settings');
  await page.getByRole('switch', { name: 'Require a second factor' }).click();
  await expect(page.getByText('A second factor is now required')).toBeVisible();

  await signInByPassword();
  await expect(page.getByRole('heading', { name: 'Confirm that it is you' })).toBeVisible();
  await button('Use a passkey').click();
  await givePasskey(page);

  await button('Add an authenticator app').click();
  await page.getByLabel('Your password').fill(account.password);
  await button('Continue').click();
  await givePasskey(page);
  const recoveryCode = await page
    .getByRole('list', { name: 'Recovery codes' })
    .getByRole('listitem')
    .first()
    .innerText();
  await button('I have saved them').click();
  const secret = await page.getByLabel('Or enter this setup key').inputValue();
  await page.getByLabel('Code', { exact: true }).fill(await codeFor(`otpauth://totp/?secret=${secret}`));
  await button('Turn on').click();
  await expect(button('New recovery codes')).toBeVisible();

  await signInByPassword();
  await page.getByLabel('Code').fill(recoveryCode);
  await button('Sign in').click();
  await expect(home).toBeVisible();

  await context.clearCookies();
  await page.goto('/sign-in');
  await (await hydrated(button('Use a passkey'))).click();
  await expect(home).toBeVisible();
  await device.dispose();
});
