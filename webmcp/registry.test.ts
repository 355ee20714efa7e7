import { expect, test } from 'vitest';
import { schemaFaults } from '@/lib/platform/models/testing/schema-rules';
import { describeBriefly, describeTool } from './define-tool';
import { toolReference } from './reference';
import { TOOLS } from './registry';
import { REMOTE_TOOLS } from './remote/registry';
import { SHELL_TOOLS } from './shell-tools';

test.each([...TOOLS, ...REMOTE_TOOLS].map((tool) => [tool.name, describeTool(tool)]))(
  '%s is described briefly and strictly, in a schema that every provider takes',
  (name, tool) => {
    expect(name).toMatch(/^(app|ui|fg)_[a-z_]{1,26}$/);
    expect(tool.description.length).toBeLessThanOrEqual(500);
    expect(tool.inputSchema).toMatchObject({ type: 'object', additionalProperties: false });
    expect(schemaFaults(tool.inputSchema)).toEqual([]);
    for (const [parameter, { description }] of Object.entries(tool.inputSchema.properties)) {
      expect(description, parameter).toMatch(/^.{1,150}$/);
    }
  },
);

test('hints say which tools change something, which ask first, and which give no text of a user', () => {
  const tools = [...TOOLS, ...REMOTE_TOOLS].map(describeTool);
  const namesWith = (hint, value) => [
    ...new Set(tools.flatMap(({ name, annotations }) => (annotations[hint] === value ? name : []))),
  ];
  const reading =
    /_(get|get_context|list|list_pages|search|snapshot|read|read_outputs|describe_app|node_types|preview)$/;
  expect(namesWith('readOnlyHint', true).filter((name) => !reading.test(name))).toEqual([]);
  expect(namesWith('readOnlyHint', false).filter((name) => reading.test(name))).toEqual([]);
  expect(namesWith('consequentialHint', true)).toEqual([
    'fg_workflow_activate',
    'fg_workflow_deactivate',
    'fg_workflow_run',
    'fg_run_cancel',
    'fg_workflow_test',
    'ui_invoke_action',
  ]);
  expect(namesWith('untrustedContentHint', false)).toEqual([
    'app_list_pages',
    'app_set_theme',
    'fg_canvas_node_types',
  ]);
});

test('the definitions on offer in the builder fit in 21,500 bytes', () => {
  expect(Buffer.byteLength(JSON.stringify(SHELL_TOOLS.map(describeBriefly)))).toBeLessThanOrEqual(21_500);
});

test('a rule that the schema no longer shows is still enforced', () => {
  const { input } = REMOTE_TOOLS.find(({ name }) => name === 'fg_draft_create');
  expect(['Orders', 'Or\u0007ders'].map((name) => input.safeParse({ name }).success)).toEqual([true, false]);
});

test('the reference is up to date', async () => {
  await expect(toolReference(TOOLS, REMOTE_TOOLS)).toMatchFileSnapshot('../docs/agents/tools.md');
});
