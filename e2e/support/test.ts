import { test as base, expect } from '@playwright/test';
import { findChromium } from '../../scripts/chromium.js';
import { type Account, type Api, apiFor, newAccount, signUp } from './account';
import { type Settings, startServer, type TestServer } from './server';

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

type WorkerFixtures = {
  /** `test.use({ webmcp: false })`, at the top of a file, gives a browser with no `document.modelContext`. */
  webmcp: boolean;
  /** Shared by a worker's tests. Sign-up is open, so each account has an organization of its own. */
  server: TestServer;
};

type TestFixtures = {
  /** `test.use({ signedIn: false })` leaves `page` signed out, and `account` not yet made. */
  signedIn: boolean;
  account: Account;
  /** GraphQL as the account that `page` is signed in to. */
  api: Api;
  /** A server for this test alone, with default settings but for those given. It is removed afterwards. */
  startServer(settings?: Settings): Promise<TestServer>;
  /** Uncaught errors and `console.error` calls fail the test. To expect one, push a pattern here. */
  expectedErrors: RegExp[];
};

export const test = base.extend<TestFixtures, WorkerFixtures>({
  webmcp: [true, { scope: 'worker', option: true }],
  signedIn: [true, { option: true }],

  launchOptions: [
    async ({ launchOptions, webmcp }, use) => {
      // With no GPU, emulating one costs more than the tests themselves.
      const args = [
        '--disable-gpu',
        `--disable-features=${DISABLED_FEATURES}`,
        ...(webmcp ? ['--enable-features=WebMCP'] : []),
      ];
      await use({ ...launchOptions, executablePath: findChromium(), args });
    },
    { scope: 'worker' },
  ],

  server: [
    async ({}, use) => {
      const server = await startServer({ FLOWGRID_OPEN_SIGNUP: '1' });
      await use(server);
      await server.dispose();
    },
    { scope: 'worker', timeout: 120_000 },
  ],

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
  // Chromium itself logs every refused or failed request; what the page makes of one is the test's business.
  expectedErrors: ({}, use) => use([/^Failed to load resource/]),

  context: async ({ context, server, signedIn, account, expectedErrors }, use, testInfo) => {
    const errors: string[] = [];
    context.on('weberror', (webError) => errors.push(webError.error().stack ?? webError.error().message));
    context.on('console', (message) => {
      if (message.type() === 'error') errors.push(message.text());
    });
    const printedBefore = server.output().length;
    if (signedIn) await signUp(context.request, server.url, account);

    await use(context);

    if (testInfo.status !== testInfo.expectedStatus) {
      await testInfo.attach('server output', { body: server.output().slice(printedBefore) });
    }
    const unexpected = errors.filter((error) => !expectedErrors.some((pattern) => pattern.test(error)));
    expect(unexpected, 'errors in the page').toEqual([]);
  },
});

export { expect };
