import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Deadline } from './deadline';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("a call gets 30 s, not counting the person's time to answer", async () => {
  const deadline = new Deadline(undefined);
  await vi.advanceTimersByTimeAsync(20_000);
  const asking = deadline.excluding(new Promise((resolve) => setTimeout(resolve, 45_000)));
  await vi.advanceTimersByTimeAsync(45_000);
  await asking;
  await vi.advanceTimersByTimeAsync(9_999);
  expect(deadline.signal.aborted).toBe(false);
  await vi.advanceTimersByTimeAsync(1);
  await expect(deadline.race(new Promise(() => {}))).rejects.toMatchObject({
    code: 'FAILED',
    retryable: true,
  });
});

test("the caller's abort is CANCELLED, also when it came first", async () => {
  await expect(new Deadline(AbortSignal.abort()).race(new Promise(() => {}))).rejects.toMatchObject({
    code: 'CANCELLED',
  });
});
