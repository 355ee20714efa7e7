import { expect } from '@playwright/test';
import type pg from 'pg';
import type { Case, Scene } from './scene';
import { BUSY_WORKFLOW, DRAFT_NODES } from './seed';
import { runCases, workflowCases } from './stored-cases';

const holding = (row: Record<string, unknown>) => expect.arrayContaining([expect.objectContaining(row)]);

const fixed = (tool: string, input: object, expected: Record<string, unknown>, detail?: string): Case => ({
  tool,
  detail,
  input: () => input,
  expected: () => expected,
});

const PAGE_READS = [
  fixed('app_get_context', {}, { page: 'runs', role: 'owner' }),
  fixed('app_list_pages', {}, { pages: holding({ page: 'workflows' }) }),
  fixed('ui_snapshot', {}, { controls: holding({ role: 'link', name: 'Workflows' }) }, 'the run list'),
];

const CANVAS_READS = [
  fixed(
    'fg_canvas_read',
    {},
    { workflowId: BUSY_WORKFLOW, problemCount: 0, nodes: holding({ name: 'Order' }) },
  ),
  fixed('fg_canvas_node_types', { type: 'http_request' }, { params: holding({ name: 'url' }) }),
  fixed(
    'fg_canvas_preview',
    { node: 'Count 3' },
    { items: [{ n: 3 }], fromLastRun: ['Start', 'Send order'] },
  ),
];

/** Each is one undo step. */
const CANVAS_EDITS = [
  fixed('fg_canvas_add_node', { type: 'set', name: 'New', after: 'Count 1' }, { node: { name: 'New' } }),
  fixed('fg_canvas_rename_node', { node: 'New', name: 'Extra' }, { node: { name: 'Extra' } }),
  fixed(
    'fg_canvas_set_param',
    { node: 'Extra', param: 'fields', value: [{ name: 'copy', value: '{{ $json.n }}' }] },
    { node: { name: 'Extra' }, problems: [] },
  ),
  fixed(
    'fg_canvas_connect',
    { from: 'Extra', to: 'Count 3' },
    { connection: { from: 'Extra', to: 'Count 3' } },
  ),
  fixed('fg_canvas_toggle_node', { node: 'Extra' }, { node: { disabled: true } }),
  fixed(
    'fg_canvas_edit',
    {
      edits: [
        { op: 'add_node', type: 'no_op', name: 'First', after: 'Count 2' },
        { op: 'add_node', type: 'no_op', name: 'Second', after: 'First' },
        { op: 'connect', from: 'Second', to: 'Count 4' },
      ],
    },
    { applied: 3, problemCount: 0, nodes: [{ name: 'First' }, { name: 'Second' }] },
    'three edits',
  ),
];

const APP_READS = [
  fixed(
    'ui_describe_app',
    {},
    { title: 'Sales explorer', inputs: holding({ id: 'region', value: 'North' }) },
  ),
  fixed(
    'ui_read_outputs',
    {},
    { outputs: holding({ id: 'summary', text: expect.stringMatching(/^North/) }) },
  ),
  fixed('fg_app_compare_channels', { region: 'West' }, { result: { Online: 600, Retail: 300 } }),
];

export async function scenesFor(db: pg.Client): Promise<Scene[]> {
  return [
    { path: '/runs', cases: [...(await workflowCases(db)), ...(await runCases(db)), ...PAGE_READS] },
    { path: '/apps/sales-explorer', cases: APP_READS },
    {
      path: `/workflows/${BUSY_WORKFLOW}/builder`,
      cases: [...CANVAS_READS, ...CANVAS_EDITS],
      async reset(page) {
        for (const _ of CANVAS_EDITS) await page.keyboard.press('ControlOrMeta+z');
        await expect(page.locator('.react-flow__node')).toHaveCount(DRAFT_NODES);
      },
    },
  ];
}
