import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { catalogue } from '@/lib/catalogue/catalogue';
import { connectionKey, emptyDocument } from '@/lib/workflow/document';
import { applyEdits } from '@/lib/workflow/edits/apply-edits';
import { boxOf, overlap } from '@/lib/workflow/layout';
import { requireNode } from '@/lib/workflow/nodes';
import { findProblems } from '@/lib/workflow/problems';
import { add, build, chain } from '@/lib/workflow/testing/build';
import { readFragment, withoutCredentials, writeFragmentAtOnce } from './clipboard';
import { neighbourOf } from './neighbours';
import { choicesFor } from './picker';
import { additionOf, dropOf, fragmentOf, insertionOf } from './placing';
import { MAX_TIDIED, tidyEdits } from './tidy';
import { partsOf, removalOf } from './view';

const after = (document, edits) => applyEdits(catalogue, document, edits).document;
const idsOf = (document, ...names) => new Set(names.map((name) => requireNode(document, name).id));
const allOf = (document) => new Set<string>(document.nodes.map(({ id }) => id));
const at = (document, name) => requireNode(document, name).position;
const wiring = (document) =>
  document.connections.map(
    ({ from, to }) => `${requireNode(document, from).name}>${requireNode(document, to).name}`,
  );
const overlaps = ({ nodes }) =>
  nodes.flatMap((a, index) =>
    nodes.slice(index + 1).filter((b) => overlap(boxOf(catalogue, a), boxOf(catalogue, b))),
  );

const forked = build([
  add('if', 'If', {}, { after: 'Start' }),
  add('set', 'No', {}, { after: 'If', output: 'false' }),
  add('set', 'Yes', {}, { after: 'If', output: 'true' }),
]);

describe('pasting', () => {
  test('numbers the names that are taken, and references among the pasted nodes follow', () => {
    const code = "return [$('Set'), $('Set 2'), $('Start')];";
    const source = chain(['set', 'Set'], ['set', 'Set 2'], ['code', 'Code', { code }]);
    const text = writeFragmentAtOnce(fragmentOf(source, idsOf(source, 'Set', 'Set 2', 'Code')), source.name);
    const pasted = after(source, [insertionOf(source, readFragment(text))]);
    expect(wiring(pasted).slice(3)).toEqual(['Set 3>Set 4', 'Set 4>Code 2']);
    expect(requireNode(pasted, 'Code 2').params.code).toBe("return [$('Set 3'), $('Set 4'), $('Start')];");
    expect(requireNode(pasted, 'Code').params.code).toBe(code);
    expect(overlaps(pasted)).toEqual([]);
  });

  test.each([
    ['Dear Sam', /holds no workflow/],
    ['', /holds no workflow/],
    ['{"nodes": ', /Nothing was pasted.*not valid JSON/],
    ['{"a": 1}', /not a workflow/],
    [JSON.stringify(emptyDocument('Empty')), /has no nodes/],
  ])('refuses %j', (text, message) => expect(() => readFragment(text)).toThrow(message));

  test('keeps typed secrets off the clipboard, and connections too from an agent', () => {
    const headers = [{ name: 'Authorization', value: 'planted' }];
    const source = chain(['http_request', 'Fetch', { headers, connection: 'Billing' }]);
    expect(writeFragmentAtOnce(source, 'Name')).not.toContain('planted');
    expect(JSON.stringify(withoutCredentials(source))).not.toMatch(/planted|Billing/);
  });
});

describe('a node put into a connection', () => {
  test('keeps the order of the branches, and moves the rest aside', () => {
    const before = build([add('set', 'A', {}, { after: 'Start' }), add('set', 'B', {}, { after: 'Start' })]);
    const spliced = after(
      before,
      additionOf(before, { id: 'new', type: 'wait' }, { into: before.connections[0] }),
    );
    expect(wiring(spliced)).toEqual(['Start>Wait', 'Start>B', 'Wait>A']);
    expect(at(spliced, 'Wait')).toEqual(at(before, 'A'));
    expect(overlaps(spliced)).toEqual([]);
    const removed = after(spliced, removalOf(partsOf(spliced, new Set(['new']))));
    expect(removed.connections.map(connectionKey)).toEqual(before.connections.map(connectionKey));
  });

  test('deleting joins a chain, but not the branches of an If', () => {
    const line = chain(['set', 'A'], ['set', 'B'], ['set', 'C']);
    expect(wiring(after(line, removalOf(partsOf(line, idsOf(line, 'A', 'B')))))).toEqual(['Start>C']);
    expect(wiring(after(forked, removalOf(partsOf(forked, idsOf(forked, 'If')))))).toEqual([]);
  });
});

describe('tidying', () => {
  test('orders branches by port, and a note stays around its card', () => {
    const { x, y } = at(forked, 'No');
    const messy = after(forked, [
      { op: 'move_node', node: 'No', position: { x, y: y - 900 } },
      add('sticky_note', 'Note', { text: '{{ broken' }, { position: { x: x - 20, y: y - 960 } }),
    ]);
    const tidy = after(messy, tidyEdits(messy, allOf(messy)));
    expect(at(tidy, 'Yes').y).toBeLessThan(at(tidy, 'No').y);
    expect(at(tidy, 'Note')).toEqual({ x: at(tidy, 'No').x - 20, y: at(tidy, 'No').y - 60 });
    expect(findProblems(catalogue, tidy)).toEqual(findProblems(catalogue, forked));
  });

  test('leaves no card on another, whatever their heights and loops, and moves only those asked for', () => {
    const step = fc.tuple(fc.nat(8), fc.nat(), fc.nat(), fc.boolean());
    fc.assert(
      fc.property(fc.array(step, { minLength: 2, maxLength: 12 }), (steps) => {
        const name = (index) => `N${index % steps.length}`;
        const document = build([
          ...steps.map(([count], index) =>
            add('switch', name(index), {
              rules: Array.from({ length: count }, (_, n) => ({ output: `r${n}` })),
            }),
          ),
          ...steps.flatMap(([, a, b]) =>
            name(a) === name(b) ? [] : [{ op: 'connect', from: name(a), to: name(b) }],
          ),
        ]);
        const ids = idsOf(
          document,
          ...steps.flatMap(([, , , chosen], index) => (chosen ? [name(index)] : [])),
        );
        for (const chosen of [ids, allOf(document)]) {
          const tidy = after(document, tidyEdits(document, chosen));
          expect(overlaps(tidy)).toEqual([]);
          const rest = ({ nodes }) => nodes.filter(({ id }) => !chosen.has(id));
          expect(rest(tidy)).toEqual(rest(document));
        }
      }),
      { seed: 20_261, numRuns: 40 },
    );
  });

  test('takes a chain as long as its limit, and refuses more', () => {
    const [, sample] = chain(['no_op', 'Step']).nodes;
    const nodes = Array.from({ length: MAX_TIDIED + 1 }, (_, n) => ({
      ...sample,
      id: `n${n}`,
      name: `N${n}`,
    }));
    const connections = nodes
      .slice(1)
      .map(({ id }, n) => ({ from: `n${n}`, output: 'main', to: id, input: 'main' }));
    const document = { ...emptyDocument('Long'), nodes, connections };
    expect(() => tidyEdits(document, allOf(document))).toThrow(/Select a part/);
    const edits = tidyEdits(document, new Set(nodes.slice(1).map(({ id }) => id)));
    expect(new Set(edits.map(({ position }) => position.x)).size).toBe(MAX_TIDIED);
  });
});

test.each([
  ['If', 'Right', 'Yes'],
  ['Yes', 'Down', 'No'],
  ['No', 'Left', 'If'],
  ['Start', 'Left', undefined],
])('from %s, %s leads to %s', (origin, heading, name) => {
  expect(neighbourOf(forked, requireNode(forked, origin), heading)?.name).toBe(name);
});

test.each([
  ['if', 'if', undefined],
  ['Edit Fields', 'set', undefined],
  ['loop over items', 'loop', undefined],
  ['execute workflow', 'call_workflow', undefined],
  ['hmac', 'crypto', 'hmac'],
  ['http', 'http_request', undefined],
  ['Dat', 'date_time', undefined],
  ['agent', 'ai_agent', undefined],
  ['pull requests', 'github', 'list_pulls'],
  ['post it to Slack', 'slack', 'send_message'],
  ['sticky', 'sticky_note', undefined],
])('the picker finds %j', (query, type, operation) => {
  const [first] = choicesFor(query, {});
  expect([first.entry.type, first.operation?.value]).toEqual([type, operation]);
});

test('the picker offers only what can be connected there', () => {
  const types = choicesFor('', { into: forked.connections[0] }).map(({ entry }) => entry.type);
  expect(types).toContain('set');
  expect(types.filter((type) => ['webhook', 'sticky_note'].includes(type))).toEqual([]);
});

test("a connection dropped on a Loop ends the round only if it comes from the Loop's body", () => {
  let document = build([
    add('loop', 'Loop', {}, { after: 'Start' }),
    add('set', 'Other', {}, { after: 'Start' }),
    add('if', 'Body', {}, { after: 'Loop', output: 'loop' }),
  ]);
  const inputs = [['Other'], ['Body', 'true'], ['Body', 'false']].map(([name, output]) => {
    const [from, to] = idsOf(document, name, 'Loop');
    document = after(document, [dropOf(document, { from, output, to })]);
    return document.connections.at(-1).input;
  });
  expect(inputs).toEqual(['main', 'next', 'next']);
});
