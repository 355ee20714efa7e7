import { expect, test } from 'vitest';
import { runInMemory } from '@/lib/engine/testing/run-in-memory';
import { importWorkflow } from './import-workflow';
import { importNode, n8nNode, n8nWorkflow } from './testing/build';

const every = (...interval) => ['scheduleTrigger', 1.2, { rule: { interval } }];
const cron = (...item) => ['cron', 1, { triggerTimes: { item } }];

test.each([
  [...every({}), { every: 1, unit: 'days', at: '00:00' }],
  [...every({ field: 'minutes' }), { cron: '*/5 * * * *' }],
  [...every({ field: 'hours', hoursInterval: 6, triggerAtMinute: 30 }), { cron: '30 */6 * * *' }],
  [...every({ field: 'weeks', triggerAtDay: [1, 5], triggerAtHour: 8 }), { cron: '0 8 * * 1,5' }],
  [...every({ triggerAtHour: 8 }, { triggerAtHour: 17 }), { cron: '0 8,17 * * *' }],
  [...cron({}), { cron: '0 14 * * *', whenMissed: 'skip', whenRunning: 'overlap' }],
  [...cron({ mode: 'everyX', unit: 'minutes', value: 10 }), { cron: '*/10 * * * *' }],
  ['interval', 1, { interval: 2 }, { every: 2, unit: 'seconds' }],
  [
    'webhook',
    2,
    { path: 'in', responseMode: 'lastNode' },
    { method: 'GET', respond: 'last_node', firstItemOnly: true },
  ],
  [
    'respondToWebhook',
    1.1,
    { respondWith: 'redirect', redirectURL: 'https://example.com' },
    { redirectStatus: 307 },
  ],
  ['wait', 1, {}, { seconds: 3600 }],
  ['wait', 1.1, {}, { seconds: 5, ifSecondsDiffer: 'first' }],
  ['wait', 1.1, { amount: '={{ $json.a + 1 }}', unit: 'minutes' }, { seconds: '{{ ($json.a + 1) * 60 }}' }],
])('%s %s %j', (type, version, parameters, params) => {
  expect(importNode(type, version, parameters)).toMatchObject({ params, problems: [] });
});

test.each([
  [...every({ field: 'weeks', weeksInterval: 2 }), 'skipped weeks'],
  [...every({ field: 'minutes' }, { triggerAtHour: 8 }), 'first of its 2 rules'],
  ['webhook', 2, { path: 'in', authentication: 'jwtAuth' }, 'jwtAuth'],
  ['wait', 1.1, { resume: 'webhook' }, 'resumed by a GET'],
  ['wait', 1.1, { resume: 'webhook', httpMethod: 'POST' }, 'is now the body'],
  ['executeWorkflow', 1, { workflowId: '12' }, 'Workflow is required'],
  ['errorTrigger', 1, {}, 'at least one workflow'],
])('%s %s %j is a problem', (type, version, parameters, cause) => {
  expect(importNode(type, version, parameters).problems).toEqual([expect.stringContaining(cause)]);
});

test("times are in the workflow's zone, and reading a field that the trigger lacks is a problem", () => {
  const nodes = [
    n8nNode('Daily', ...every({})),
    n8nNode('Until', 'wait', 1.1, { resume: 'specificTime', dateTime: '2027-01-31T09:00:00' }),
    n8nNode('Stop', 'stopAndError', 1, { errorMessage: "={{ $('Daily').item.json['Day of week'] }}" }),
  ];
  const { document } = importWorkflow(n8nWorkflow(nodes, [], { settings: { timezone: 'Asia/Tokyo' } }));
  expect(document.nodes.slice(0, 2)).toMatchObject([
    { params: { timeZone: 'Asia/Tokyo' }, imported: { problems: [expect.stringContaining('scheduledFor')] } },
    { params: { date: '2027-01-31T09:00:00+09:00', timeZone: 'Asia/Tokyo', ifDatesDiffer: 'first' } },
  ]);
});

test('a called workflow takes the fields that its trigger declares', async () => {
  const workflowInputs = { values: [{ name: 'id' }, { name: 'note' }] };
  const { document } = importWorkflow(
    n8nWorkflow([n8nNode('Called', 'executeWorkflowTrigger', 1.1, { workflowInputs })]),
  );
  expect((await runInMemory(document, [{ id: 1, other: 2 }])).items).toEqual([{ id: 1, note: null }]);
});

test('an MCP Server Trigger says which tools to rebuild', () => {
  const nodes = [
    n8nNode('Server', 'langchain.mcpTrigger'),
    n8nNode('Find order', 'langchain.toolWorkflow', 2),
  ];
  const { document } = importWorkflow(n8nWorkflow(nodes, [['Find order', 'Server', { kind: 'ai_tool' }]]));
  expect(document.nodes[0]).toMatchObject({
    type: 'placeholder',
    imported: { problems: [expect.stringMatching(/an MCP trigger.*\('Find order'\)/)] },
  });
});
