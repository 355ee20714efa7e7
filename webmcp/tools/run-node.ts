// What one node did in a run: its items, its failed tries, its log and its answer.

import { z } from 'zod';
import { ToolRunNode } from '@/graphql/operations/tools';
import { AppError } from '@/lib/base/errors';
import { stringifyJson } from '@/lib/base/json';
import type { Data } from '@/lib/base/terms/tools';
import { plural, quote, shorten } from '@/lib/base/text';
import { concealIn } from '@/lib/node-kit/secrets/conceal';
import type { Call } from '../define-tool';
import { type Answer, fromOffset, textFrom } from '../result';
import { type ItemChoice, itemPaging, itemsAnswer } from './items';

/** Beside the items there is room for only the last few rows, cut short. */
const GLIMPSE = { rows: 2, characters: 100 };

export const part = z
  .enum(['items', 'failedAttempts', 'logs', 'answer'])
  .optional()
  .describe('With node: what to give. Default: items.');

interface NodeChoice extends ItemChoice {
  node: string;
  part?: z.output<typeof part>;
}

const PART_WORDS = { items: 'output', failedAttempts: 'failed tries', logs: 'log', answer: 'answer' };

/** The call in plain words. */
export function reading({ node, part = 'items' }: Partial<NodeChoice>, run: string): string {
  return node === undefined ? `Read ${run}` : `Read the ${PART_WORDS[part]} of ${quote(node)} in ${run}`;
}

export async function readRunNode(
  { query, conceal }: Call,
  id: string,
  data: Data,
  { node, part = 'items', ...choice }: NodeChoice,
): Promise<Answer> {
  const paging = itemPaging(part === 'items' ? choice : { item: 0 });
  const { items, steps, answer } = (await query(ToolRunNode, { id, node, ...paging })).run;
  const logs = steps.flatMap((step) => step.logs);
  const failedAttempts = steps
    .flatMap((step) => step.failedAttempts)
    .map(({ at, itemIndex, message }) => ({ at, itemIndex: itemIndex ?? undefined, error: message }));

  if (part === 'items') {
    const cut = (text: string) => shorten(text, GLIMPSE.characters);
    const glimpse = {
      ...(answer && { answer }),
      ...(failedAttempts.length > 0 && {
        failedAttemptCount: failedAttempts.length,
        failedAttempts: failedAttempts
          .slice(-GLIMPSE.rows)
          .map((each) => ({ ...each, error: cut(each.error) })),
      }),
      ...(logs.length > 0 && { logCount: logs.length, logs: logs.slice(-GLIMPSE.rows).map(cut) }),
    };
    return itemsAnswer(choice.offset ? data : { ...data, ...glimpse }, items, choice, conceal);
  }

  if (part === 'answer') {
    if (!answer) throw new AppError('NOT_FOUND', `${quote(node)} did not give this run's answer.`);
    return { data: textFrom(stringifyJson(await concealIn(answer, conceal)), choice.offset) };
  }

  const texts = part === 'logs' ? logs : failedAttempts.map(({ error }) => error);
  if (choice.item === undefined) {
    const list = part === 'logs' ? logs : failedAttempts;
    return { data: { ...data, total: list.length }, ...fromOffset({ [part]: list }, choice.offset) };
  }
  const text = texts[choice.item];
  if (text === undefined)
    throw new AppError(
      'NOT_FOUND',
      `No row ${choice.item}: ${part} has ${plural(texts.length, 'row')}, from 0.`,
    );
  return { data: textFrom(await concealIn(text, conceal), choice.offset) };
}
