import { z } from 'zod';
import type { Json } from '@/lib/base/json';
import { MAX_PAGE_SIZE } from '@/lib/base/limits';

const LARGEST_GRAPHQL_INT = 2 ** 31 - 1;

export const text = (description: string) => z.string().max(500).describe(description);

export const wholeNumber = (least: number, description: string) =>
  z.int().min(least).max(LARGEST_GRAPHQL_INT).describe(description);

export const offset = wholeNumber(0, 'The last nextOffset.').optional();

export const limit = z.int().min(1).max(MAX_PAGE_SIZE).optional().describe('At most this many rows.');

export const workflowId = text("A workflow's id or exact name.");

export const version = wholeNumber(1, 'Default: the newest saved.').optional();

export const environment = text('Default: production.').optional();

/** Arguments arrive as JSON, and `z.json()` would put a recursive definition into every schema. */
export const anyJson = z
  .unknown()
  .refine((value) => value !== undefined, 'A value is required.') as z.ZodType<Json>;

export const jsonObject = z.record(z.string(), anyJson);

/** More rows than a result can hold. */
export const ROWS_FETCHED = 50;

export const runInput = z
  .union([jsonObject, z.array(jsonObject)], { error: 'Expected a JSON object, or an array of objects.' })
  .optional()
  .describe("The trigger's item, or an array of its items.");

export const nodeRef = text("A node's id or exact name.");
