import { expect, test } from '../support/test';

test.use({ webmcp: false });

test('with no WebMCP the app logs nothing, and the panel says how to turn it on', async ({ page }) => {
  const logged: string[] = [];
  page.on('console', (message) => logged.push(message.text()));
  await page.goto('/workflows/new');
  await page.getByRole('button', { name: 'Agent activity' }).click();
  await expect(page.getByRole('complementary', { name: 'Agent activity' })).toContainText(
    'chrome://flags/#enable-webmcp-testing',
  );
  // Chromium itself remarks on a header that names a feature it has turned off.
  expect(logged.filter((line) => !line.startsWith('Error with Permissions-Policy header'))).toEqual([]);
});
