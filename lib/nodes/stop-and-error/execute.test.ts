import { expect, test } from 'vitest';
import { runInMemory } from '@/lib/engine/testing/run-in-memory';
import { chain } from '@/lib/workflow/testing/build';

test("No-op passes items on, and Stop and Error ends the run with the author's message", async () => {
  const document = chain(
    ['no_op', 'Pass', {}],
    ['stop_and_error', 'Stop', { message: 'No row {{ $json.id }}' }],
  );
  const { steps, last, failure } = await runInMemory(document, [{ id: 2 }, { id: 3 }]);
  expect(steps[1].output.main.map(({ json }) => json)).toEqual([{ id: 2 }, { id: 3 }]);
  expect(last).toMatchObject({ status: 'FAILED', error: { message: 'No row 2' } });
  expect(failure).toBeTruthy();
});
