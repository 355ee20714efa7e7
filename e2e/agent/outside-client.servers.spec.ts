import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { packageRoot } from '@/lib/platform/package-root';
import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { signUp } from '../support/account';
import { expect, test } from '../support/test';

test.use({ signedIn: false });

async function connectDevtoolsMcp(profile: string): Promise<Client> {
  const [port] = (await readFile(join(profile, 'DevToolsActivePort'), 'utf8')).split('\n');
  const client = new Client({ name: 'flowgrid-e2e', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: join(packageRoot, 'node_modules/.bin/chrome-devtools-mcp'),
      args: [
        `--browserUrl=http://127.0.0.1:${port}`,
        '--categoryExperimentalWebmcp',
        '--no-usage-statistics',
        '--no-performance-crux',
        '--no-page-id-routing',
      ],
      env: { PATH: process.env.PATH, HOME: profile, CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' },
      stderr: 'ignore',
    }),
  );
  return client;
}

test('the main job, through chrome-devtools-mcp and the official MCP client', async ({
  playwright,
  launchOptions,
  server,
}) => {
  const orders = await startLoopbackServer(() => Response.json([{ total: 250 }, { total: 40 }]));
  const profile = await mkdtemp(join(tmpdir(), 'flowgrid-profile-'));
  const browser = await playwright.chromium.launchPersistentContext(profile, {
    ...launchOptions,
    args: [...launchOptions.args, '--remote-debugging-port=0'],
  });
  const [page] = browser.pages();
  await signUp(browser.request, server.url);
  await page.goto(server.url);
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  const client = await connectDevtoolsMcp(profile);

  const mcp = async (name: string, input = {}) =>
    (await client.callTool({ name, arguments: input })).content[0].text;
  async function call(toolName: string, input = {}) {
    const text = await mcp('execute_webmcp_tool', { toolName, input: JSON.stringify(input) });
    const { output } = JSON.parse(/^\{.*^\}/ms.exec(text)?.[0] ?? text);
    expect(output).toMatchObject({ ok: true });
    return output.data;
  }
  async function allowed(toolName: string, input = {}) {
    const [data] = await Promise.all([
      call(toolName, input),
      page.getByRole('button', { name: 'Allow' }).click(),
    ]);
    return data;
  }

  try {
    expect(await mcp('list_webmcp_tools')).not.toContain('name="fg_canvas_edit"');
    await call('app_navigate', { page: 'new-workflow' });
    expect(await mcp('list_webmcp_tools')).toContain('name="fg_canvas_edit"');
    const conditions = [{ left: '{{ $json.total }}', operator: 'greater_than', right: 100 }];
    const { buttons } = await call('fg_canvas_edit', {
      edits: [
        { op: 'add_node', type: 'http_request', name: 'Fetch', after: 'Start', params: { url: orders.url } },
        { op: 'add_node', type: 'if', name: 'Large?', after: 'Fetch', params: { conditions } },
        {
          op: 'add_node',
          type: 'set',
          name: 'Flag',
          after: 'Large?',
          params: { fields: [{ name: 'large', value: true }] },
        },
      ],
    });
    expect(Object.keys(buttons)).toEqual(['Save', 'Activate']);
    await allowed('ui_click', { ref: buttons.Save });
    const { workflowId } = await call('fg_canvas_read');
    await allowed('fg_workflow_activate', { workflowId });
    const { runId } = await allowed('fg_workflow_run', { workflowId });
    expect(await call('fg_run_get', { runId, waitSeconds: 25, node: 'Flag' })).toMatchObject({
      status: 'SUCCEEDED',
      items: [{ total: 250, large: true }],
    });
  } finally {
    await Promise.all([client.close(), browser.close(), orders.close()]);
    await rm(profile, { recursive: true });
  }
});
