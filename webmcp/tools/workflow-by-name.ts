import { ToolWorkflows } from '@/graphql/operations/tools';
import { AppError } from '@/lib/base/errors';
import { isJsonObject } from '@/lib/base/json';
import { MAX_PAGE_SIZE } from '@/lib/base/limits';
import { listSome, quote } from '@/lib/base/text';
import type { Call } from '../define-tool';

/** One id in fifty has no digit, as a name of twelve letters has none. */
const SURELY_AN_ID = /^(?=.*\d)[\da-z]{12}$/;
const MAYBE_AN_ID = /^[a-z]{12}$/;

/** People speak of a workflow by its name, so `workflowId` takes that too, which spares a search. */
export async function withWorkflowId(input: unknown, { query }: Call): Promise<unknown> {
  if (!isJsonObject(input) || typeof input.workflowId !== 'string' || SURELY_AN_ID.test(input.workflowId))
    return input;
  const wanted = input.workflowId.trim();
  const { items, total } = (await query(ToolWorkflows, { query: wanted, limit: MAX_PAGE_SIZE })).workflows;
  const named = items.filter(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  const [only, another] = named;
  // With more hits than were read, another may have the name too.
  if (only && !another && total === items.length) return { ...input, workflowId: only.id };
  if (!only && MAYBE_AN_ID.test(wanted)) return input;
  const choices = listSome(
    (only ? named : items).map(({ id, name }) => `${id} ${quote(name)}`),
    5,
  );
  throw only
    ? new AppError(
        'INVALID_INPUT',
        `Several workflows may be meant by ${quote(wanted)}. Pass an id: ${choices}.`,
      )
    : new AppError(
        'NOT_FOUND',
        `No workflow has the id or name ${quote(wanted)}.${choices && ` Similar: ${choices}.`}`,
      );
}
