import { expect, type Page } from '@playwright/test';

/** Chromium's virtual authenticator, as the person's own device. Dispose of it: the next test gets this tab. */
export async function plugInAuthenticator(page: Page) {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('WebAuthn.enable');
  const { authenticatorId } = await cdp.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  return {
    /** Whether the person is there to give their finger. */
    setAttended: (isUserVerified: boolean) =>
      cdp.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified }),
    dispose: () => cdp.send('WebAuthn.disable').then(() => cdp.detach()),
  };
}

export async function addFirstPasskey(page: Page, password: string): Promise<void> {
  await page.getByRole('button', { name: 'Add a passkey' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('Work laptop');
  await dialog.getByLabel('Your password').fill(password);
  await dialog.getByRole('button', { name: 'Continue' }).click();
  await expect(dialog).toBeHidden();
}

export function passkeyDialog(page: Page) {
  return page.getByRole('alertdialog', { name: /^Use your passkey/ });
}

export async function givePasskey(page: Page): Promise<void> {
  await passkeyDialog(page).getByRole('button', { name: 'Use passkey' }).click();
  await expect(passkeyDialog(page)).toBeHidden();
}
