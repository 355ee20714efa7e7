// "Build the workflow Large orders. An HTTP Request fetches this URL, and an If asks whether total is over 100.
// A Set on each branch sets size to large or small, and a Code adds up the large ones. Activate it, and run it."
import { expect } from '@playwright/test';
import { storedWorkflow } from '@/e2e/support/builder';
import type { BrowserAgent } from '../browser-agent';
import type { Task } from '../task';

const WORKFLOW = 'Large orders';
const TOTAL = '{{ $json.total }}';
const SUM = 'return [{ sum: $input.all().reduce((sum, { json }) => sum + json.total, 0) }];';

const RUNS = 'query ($id: ID!) { runs(workflowId: $id) { items { id status } } }';
const ITEMS = 'query ($id: ID!, $node: String) { run(id: $id) { items(node: $node) { items { json } } } }';

async function addNode(agent: BrowserAgent, after: string, type: string): Promise<void> {
  await agent.click(['button', `Add after ${after}`]);
  await agent.type(['searchbox', 'Search nodes'], type, { submit: true });
}

function setSize(agent: BrowserAgent, size: string): Promise<void> {
  return agent.fill([['textbox', 'Field 1 Name'], 'size'], [['textbox', 'Field 1 Value'], size]);
}

export const build: Task<{ url: string }> = {
  title: 'Build, save, activate and run six nodes',

  async prepare({ api, shop }) {
    return {
      request: { url: `${shop}/v2/orders` },
      async check() {
        const { workflows } = await api(`{ workflows(query: "${WORKFLOW}") { items { id name } } }`);
        const { id } = workflows.items.find(({ name }) => name === WORKFLOW);
        const { version, activeVersion, nodes } = await storedWorkflow(api, id);
        expect(activeVersion).toBe(version);
        expect(nodes.map(({ type }) => type)).toEqual([
          'manual_trigger',
          'http_request',
          'if',
          'set',
          'set',
          'code',
        ]);

        const runs = (await api(RUNS, { id })).runs.items;
        expect(runs).toMatchObject([{ status: 'SUCCEEDED' }]);
        const outputs = nodes.slice(3).map(async (node) => {
          const { run } = await api(ITEMS, { id: runs[0].id, node: node.id });
          return run.items.items.map(({ json }) => json);
        });
        expect(await Promise.all(outputs)).toMatchObject([
          [
            { customer: 'Acme', size: 'large' },
            { customer: 'Initech', size: 'large' },
          ],
          [{ customer: 'Globex', size: 'small' }],
          [{ sum: 380 }],
        ]);
      },
    };
  },

  async withTools(agent, { url }) {
    await agent.call('app_navigate', { page: 'new-workflow' });
    // The schema of fg_canvas_edit names these four types.
    const { types } = await agent.call('fg_canvas_node_types', {
      types: ['http_request', 'if', 'set', 'code'],
    });
    expect(types).toHaveLength(4);
    const add = (type: string, name: string, after: string, params: object, output?: string) => ({
      op: 'add_node',
      type,
      name,
      after,
      params,
      output,
    });
    const size = (value: string) => ({ fields: [{ name: 'size', value }] });
    await agent.call('fg_canvas_edit', {
      edits: [
        { op: 'rename_workflow', name: WORKFLOW },
        add('http_request', 'Fetch', 'Start', { url }),
        add('if', 'Over 100?', 'Fetch', {
          conditions: [{ left: TOTAL, operator: 'greater_than', right: 100 }],
        }),
        add('set', 'Large', 'Over 100?', size('large'), 'true'),
        add('set', 'Small', 'Over 100?', size('small'), 'false'),
        add('code', 'Sum', 'Large', { code: SUM }),
      ],
    });
    const { runStatus } = await agent.allowed('fg_workflow_activate', {
      save: true,
      run: {},
      waitSeconds: 20,
    });
    expect(runStatus).toBe('SUCCEEDED');
  },

  async withBrowser(agent, { url }) {
    await agent.find(/new workflow/i);
    await agent.click(['link', 'New workflow']);
    await agent.readMain(/Add after Start/);
    await agent.click(['button', 'Add after Start']);
    await agent.find(/searchbox/);
    await agent.type(['searchbox', 'Search nodes'], 'HTTP Request', { submit: true });
    await agent.find(/textbox "URL|Add after/, /textbox "URL/);
    await agent.fill([['textbox', 'Workflow name'], WORKFLOW], [['textbox', 'URL'], url]);

    await addNode(agent, 'HTTP Request', 'If');
    await agent.find(/button "Add (after|condition)/, /Add condition/);
    await agent.click(['button', 'Add condition']);
    await agent.find(/box "Condition|greater/, /Compared with/);
    await agent.fill(
      [['textbox', 'Condition 1 Value'], TOTAL],
      [['combobox', 'Condition 1 Operator'], 'is greater than'],
      [['textbox', 'Condition 1 Compared with'], '100'],
    );

    await addNode(agent, 'If (true)', 'Set');
    await agent.find(/button "Add (after Set|field)/, /Add field/);
    await agent.click(['button', 'Add field']);
    await agent.find(/textbox "Field/, /Field 1 Value/);
    await setSize(agent, 'large');

    await addNode(agent, 'If (false)', 'Set');
    await agent.click(['button', 'Add field']);
    await setSize(agent, 'small');

    await addNode(agent, 'Set', 'Code');
    await agent.find(/textbox "Code/);
    await agent.type(['textbox', 'Code'], SUM);

    // Activate saves too. Run is the builder's test run, which takes three calls fewer than a live one.
    await agent.click(['button', 'Activate']);
    await agent.click(['button', 'Run']);
    await agent.find(/is active|run succeeded/i, /run succeeded/);
  },
};
