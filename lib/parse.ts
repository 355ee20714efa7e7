import type { z } from 'zod';
import { AppError } from './errors';
import { MAX_JSON_DEPTH, nestsTooDeep } from './json';
import { shorten } from './text';

/** Parses outside input, or throws INVALID_INPUT naming the first few faults and where they are. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  if (nestsTooDeep(input)) {
    throw new AppError('INVALID_INPUT', `The input is nested more than ${MAX_JSON_DEPTH} levels deep.`);
  }
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, 3).map(({ path, message }) => {
    return shorten(path.length > 0 ? `${path.join('.')}: ${message}` : message, 300);
  });
  throw new AppError('INVALID_INPUT', faults.join('; ').replaceAll('.; ', '; '));
}
