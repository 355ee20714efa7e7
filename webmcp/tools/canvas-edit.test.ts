import { expect, test } from 'vitest';
import { catalogue } from '@/lib/catalogue/catalogue';
import { starterDocument } from '@/lib/workflow/starter';
import { chain } from '@/lib/workflow/testing/build';
import { surfaceOf } from '../remote/draft';
import { applyAll } from './canvas-edit';

const call = {
  signal: new AbortController().signal,
  intent: { channel: 'MCP' },
  conceal: async (texts) => texts,
  report() {},
};
const hook = { op: 'add_node', type: 'webhook', name: 'Hook', params: { path: 'in' } };

async function namesAfter(edits, workflowId = null, document = starterDocument(catalogue)) {
  const surface = surfaceOf(workflowId, document);
  await applyAll(edits, surface, call);
  return surface.read().document.nodes.map(({ name, type }) => `${name} ${type}`);
}

test('a trigger takes the place of Start only if nothing has touched that, in a workflow never saved', async () => {
  const next = { op: 'add_node', type: 'no_op', name: 'Next', after: 'Start' };
  const both = ['Start manual_trigger', 'Hook webhook'];
  expect(await namesAfter([hook])).toEqual(['Hook webhook']);
  expect(await namesAfter([{ ...hook, name: 'Start' }, next])).toEqual(['Start webhook', 'Next no_op']);
  expect(await namesAfter([hook, next])).toEqual([...both, 'Next no_op']);
  expect(await namesAfter([hook], 'saved')).toEqual(both);
  expect(await namesAfter([hook], null, chain(['no_op', 'Next']))).toContain('Start manual_trigger');
  await expect(namesAfter([hook, { op: 'connect', from: 'Hook', to: 'None' }])).rejects.toThrow(
    'edits[1] failed',
  );
});

test('edits that change nothing say so', async () => {
  const same = { op: 'connect', from: 'Start', to: 'Next' };
  const noteOn = async (...edits) =>
    (await applyAll(edits, surfaceOf('saved', chain(['no_op', 'Next'])), call)).data.note;
  expect(await noteOn(same)).toBe('Nothing changed: it was so already.');
  expect(await noteOn(hook, same)).toBe('These changed nothing: edits[1].');
  expect(await noteOn(hook)).toBeUndefined();
});
