import { join } from 'node:path';
import { type Browser, type BrowserContext, test as base, expect } from '@playwright/test';
import pg from 'pg';
import { joinEmbeddedDatabase } from '@/lib/platform/db/embedded';
import { findChromium } from '../../scripts/chromium.js';
import { type Account, type Api, apiFor, newAccount, signUp } from './account';
import { checkoutCommand, type Settings, startServer, type TestServer } from './server';

const DISABLED_FEATURES = [
  // Each would start a renderer for every test, at about a second of CPU in all.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'SpareRendererForSitePerProcess',
  // The flag replaces Playwright's own, so what that turns off is named again.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'Translate',
  'ThirdPartyStoragePartitioning',
];

const BROWSER_FLAGS = [
  // With no GPU, emulating one costs more than the tests themselves.
  '--disable-gpu',
  '--disable-software-rasterizer',
  '--in-process-gpu',
  '--disable-lcd-text',
  // No page lives long enough to win back what optimising its scripts costs.
  '--js-flags=--no-maglev --no-turbofan --no-flush-bytecode',
  `--disable-features=${DISABLED_FEATURES}`,
];

// A file that changes one of these gets workers of its own, and each starts another server.
type WorkerFixtures = {
  /** Launches it on first use. */
  browserWithoutWebmcp(): Promise<Browser>;
  /** Shared by a worker's tests. Sign-up is open, so each account has an organization of its own. */
  server: TestServer;
};

type TestFixtures = {
  /** `test.use({ webmcp: false })` puts `page` in a browser with no `document.modelContext`. */
  webmcp: boolean;
  /** `test.use({ signedIn: false })` leaves `page` signed out, and `account` not yet made. */
  signedIn: boolean;
  account: Account;
  /** GraphQL as the account that `page` is signed in to. */
  api: Api;
  /** The database of `server`, which holds other tests' workspaces too. */
  database: pg.Client;
  /** A server for this test alone, with default settings but for those given. It is removed afterwards. */
  startServer(settings?: Settings): Promise<TestServer>;
  /** Uncaught errors and `console.error` calls fail the test. To expect one, push a pattern here. */
  expectedErrors: RegExp[];
};

export const test = base.extend<TestFixtures, WorkerFixtures>({
  webmcp: [true, { option: true }],
  signedIn: [true, { option: true }],

  launchOptions: [
    async ({ launchOptions }, use) => {
      const args = [...BROWSER_FLAGS, '--enable-features=WebMCP,NetworkServiceInProcess2'];
      await use({ ...launchOptions, executablePath: findChromium(), args });
    },
    { scope: 'worker' },
  ],

  browserWithoutWebmcp: [
    async ({ playwright, launchOptions }, use) => {
      let browser: Browser | undefined;
      await use(async () => {
        browser ??= await playwright.chromium.launch({ ...launchOptions, args: BROWSER_FLAGS });
        return browser;
      });
      await browser?.close();
    },
    { scope: 'worker' },
  ],

  server: [
    async ({}, use) => {
      const server = await startServer({ FLOWGRID_OPEN_SIGNUP: '1' }, checkoutCommand());
      await use(server);
      await server.dispose();
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  database: async ({ server }, use) => {
    const embedded = await joinEmbeddedDatabase(join(server.dataDir, 'database'));
    const client = new pg.Client(embedded.url);
    await client.connect();
    await use(client);
    await client.end();
    await embedded.stop();
  },

  startServer: async ({}, use) => {
    const started: TestServer[] = [];
    await use(async (settings) => {
      const server = await startServer(settings);
      started.push(server);
      return server;
    });
    await Promise.all(started.map((server) => server.dispose()));
  },

  baseURL: ({ server }, use) => use(server.url),
  account: ({}, use) => use(newAccount()),
  api: ({ context, server }, use) => use(apiFor(context.request, server.url)),
  // Chromium itself logs every refused or failed request, such as for a script while the server stops.
  // What the page makes of one is the test's business.
  expectedErrors: ({}, use) => use([/^Failed to load resource/, /^Refused to execute script.*'text\/plain'/]),

  context: async (
    { context: usual, webmcp, browserWithoutWebmcp, server, signedIn, account, expectedErrors },
    use,
    testInfo,
  ) => {
    const context = webmcp ? usual : await (await browserWithoutWebmcp()).newContext();
    const errors: string[] = [];
    context.on('weberror', (webError) => errors.push(webError.error().stack ?? webError.error().message));
    context.on('console', (message) => {
      if (message.type() === 'error') errors.push(message.text());
    });
    const printedBefore = server.output().length;
    if (signedIn) await signUp(context.request, server.url, account);

    await use(context);

    const unexpected = errors.filter((error) => !expectedErrors.some((pattern) => pattern.test(error)));
    for (const page of context.pages()) await page.unrouteAll({ behavior: 'ignoreErrors' });
    await (context === usual ? leaveForNextTest(context) : context.close());
    if (testInfo.status !== testInfo.expectedStatus) {
      await testInfo.attach('server output', { body: server.output().slice(printedBefore) });
    }
    expect(unexpected, 'errors in the page').toEqual([]);
  },
});

/** Playwright clears the storage, routes, scripts and clock of a context that it reuses. This does the rest. */
async function leaveForNextTest(context: BrowserContext): Promise<void> {
  const [page, ...others] = context.pages();
  for (const other of others) await other.close();
  await page?.goto('about:blank');
  await context.setOffline(false);
  await context.clearPermissions();
}

export { expect };
