import { z } from 'zod';
import type { JsonObject } from '@/lib/base/json';

// It has come as JSON. Checking and copying each value would take ten times as long as parsing did.
const item = z.record(z.string(), z.unknown()) as z.ZodType<JsonObject>;

/** An object is the trigger's one item, and an array its items. */
export const runInputSchema = z.union([item, z.array(item)], {
  error: 'Expected a JSON object, or an array of objects.',
});

export type RunInput = z.output<typeof runInputSchema>;

export function triggerItems(input: RunInput | null | undefined): JsonObject[] {
  return Array.isArray(input) ? input : [input ?? {}];
}
