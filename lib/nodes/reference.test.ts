import { expect, test } from 'vitest';
import { nodeReference } from './reference';

test('docs/nodes.md matches the definitions', async () => {
  await expect(nodeReference()).toMatchFileSnapshot('../../docs/nodes.md');
});
