import { eq, inArray, or } from 'drizzle-orm';
import { z } from 'zod';
import { steps } from '@/lib/db/schema/runs';
import type { WorkspaceDb } from '@/lib/db/workspace-db';
import type { Item, ItemFile } from '@/lib/engine/data';
import { AppError } from '@/lib/errors';
import type { JsonObject } from '@/lib/json';
import { listSome, quote } from '@/lib/text';
import { byId, orDefault, type Page, paging, shortText } from '../inputs';
import { defineRead } from '../service';

export type FileInfo = Omit<ItemFile, 'base64'> & { key: string };

export interface ListedItem {
  json: JsonObject;
  files: FileInfo[];
  /** Null in a preview. */
  step: number | null;
  port: string;
  /** Its place among the step's items on that port. */
  index: number;
}

export interface ItemPage extends Page<ListedItem> {
  total: number;
  /** Counts for every port, whichever was asked for. */
  ports: { port: string; count: number }[];
}

const side = orDefault(z.enum(['input', 'output']), 'output');

export function listedItem(
  { json, files = {} }: Item,
  place: Pick<ListedItem, 'step' | 'port' | 'index'>,
): ListedItem {
  const described = Object.entries(files).map(([key, { name, type, size }]) => ({ key, name, type, size }));
  return { json, files: described, ...place };
}

/** A page of one step's items, or of all the steps of one node, joined in order. */
export const listItems = defineRead({
  permission: 'run:read',
  input: byId
    .extend({
      step: z.int().nullish(),
      node: shortText.nullish(),
      side,
      port: shortText.nullish(),
      ...paging,
    })
    .refine(({ step, node }) => (step == null) !== (node == null), 'Give either step or node.'),
  async run({ db }, { id, step, node, side, port, offset, limit }): Promise<ItemPage> {
    const chosen =
      node == null ? eq(steps.number, step ?? 0) : or(eq(steps.nodeId, node), eq(steps.nodeName, node));
    const counted = await db
      .select(steps, { number: steps.number, counts: steps[`${side}Counts`] }, eq(steps.runId, id), chosen)
      .orderBy(steps.number);
    if (counted.length === 0) throw await noSuchStep(db, id, node ?? String(step));

    const ports = new Map<string, number>();
    const batches: { step: number; port: string; start: number }[] = [];
    let total = 0;
    for (const { number, counts } of counted) {
      for (const [name, count] of Object.entries(counts)) {
        ports.set(name, (ports.get(name) ?? 0) + count);
        if (port != null && name !== port) continue;
        if (total < offset + limit && total + count > offset)
          batches.push({ step: number, port: name, start: total });
        total += count;
      }
    }

    const isOnPage = inArray(
      steps.number,
      batches.map((batch) => batch.step),
    );
    const rows = await db.select(
      steps,
      { number: steps.number, data: steps[side] },
      eq(steps.runId, id),
      isOnPage,
    );
    const items = batches.flatMap(({ start, ...origin }) => {
      const first = Math.max(0, offset - start);
      return (rows.find((row) => row.number === origin.step)?.data[origin.port] ?? [])
        .slice(first, offset + limit - start)
        .map((item, place) => listedItem(item, { ...origin, index: first + place }));
    });
    return {
      items,
      total,
      ports: [...ports].map(([name, count]) => ({ port: name, count })),
      nextOffset: offset + limit < total ? offset + limit : null,
    };
  },
});

/** The bytes of one item's file, in base64. */
export const readFileContent = defineRead({
  permission: 'run:read',
  input: byId.extend({ step: z.int(), side, port: shortText, index: z.int().min(0), key: z.string() }),
  async run({ db }, { id, step, side, port, index, key }): Promise<string> {
    const [row] = await db.select(steps, { data: steps[side] }, eq(steps.runId, id), eq(steps.number, step));
    if (!row) throw await noSuchStep(db, id, String(step));
    const content = row.data[port]?.[index]?.files?.[key]?.base64;
    if (content !== undefined) return content;
    throw new AppError(
      'NOT_FOUND',
      `Item ${index} on ${quote(port)} has no file ${quote(key)}. List the step's items to see their files.`,
    );
  },
});

async function noSuchStep(db: WorkspaceDb, runId: string, wanted: string): Promise<AppError> {
  const ran = await db.select(steps, { name: steps.nodeName }, eq(steps.runId, runId)).orderBy(steps.number);
  const names = listSome([...new Set(ran.map(({ name }) => name))]) || 'none yet';
  return new AppError('NOT_FOUND', `${quote(wanted)} has not run in this run. Steps: ${names}.`);
}
