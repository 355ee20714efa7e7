// Flowgrid as it would be with the example of docs/develop/writing-a-node.md: one more folder, and the generated files
// written anew. Nothing else is replaced.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { catalogueFiles, HOMES } from '@/scripts/catalogue-files';
import { EXAMPLES, GUIDE, withExamples } from '@/scripts/guide-examples';

const generated = await catalogueFiles([...HOMES, EXAMPLES]);
const folder = mkdtempSync(join(tmpdir(), 'flowgrid-generated-'));
afterAll(() => rmSync(folder, { recursive: true }));

vi.resetModules();
for (const [path, text] of generated) {
  const copy = join(folder, basename(path));
  writeFileSync(copy, text);
  vi.doMock(resolve(path), () => import(copy));
}

await import('@/docs/develop/example/acme/execute.test');

test('the page shows the files as they are', () => {
  const page = readFileSync(GUIDE, 'utf8');
  expect(page, 'Run `npm run generate`').toBe(withExamples(page));
  expect(page).toContain(readFileSync(`${EXAMPLES}/acme/definition.ts`, 'utf8'));
});

test('the picker finds it, with its icon', async () => {
  const { choicesFor } = await import('@/lib/features/builder/picker');
  expect(choicesFor('acme list', {})[0]).toMatchObject({
    entry: { type: 'acme' },
    operation: { value: 'list' },
  });
  expect(generated.get('lib/catalogue/generated/icons.ts')).toContain("['acme', TicketIcon]");
});

test('the trigger in its inner folder is found too', async () => {
  const { serverCatalogue } = await import('./executors.server');
  expect(await serverCatalogue.loadTrigger('acme_trigger')).toHaveProperty('poll');
});

test('the browser lists it at once, and loads its definition when asked', async () => {
  const { default: catalogue } = await import('./lazy');
  expect(catalogue.entryOf('acme').title).toBe('Acme');
  expect(() => catalogue.definitionOf('acme')).toThrow('is not loaded');
  await catalogue.load([{ type: 'acme' }]);
  expect(catalogue.definitionOf('acme').fields).toHaveProperty('queue');
});

test('the reference has it', async () => {
  const { nodeReference } = await import('@/scripts/node-reference');
  expect(nodeReference()).toContain('## Acme\n\nOpens and reads tickets.');
});
