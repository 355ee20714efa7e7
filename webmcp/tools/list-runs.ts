// What fg_runs_list answers, with and without a value to look for.

import { SearchRuns } from '@/graphql/operations/search';
import { ToolRuns } from '@/graphql/operations/tools';
import type { ResultOf } from '@/graphql/tada';
import type { RunStatus } from '@/lib/base/terms/statuses';
import type { Data } from '@/lib/base/terms/tools';
import { listSome, plural, quote } from '@/lib/base/text';
import type { Call } from '../define-tool';
import { FITTED_FIELDS_BUDGET, sizeOf } from '../fit';
import type { Answer } from '../result';
import { ROWS_FETCHED } from './arguments';
import { briefFailure, circumstances, runOutcome } from './run-outcome';

/** More than fit in a result. */
const MATCHES_FETCHED = 8;

const LEAST_ROOM_FOR_DETAIL = 200;

/** A search that has found nothing goes on by itself for this long, since asking again costs a model more. */
const PATIENCE_MS = 10_000;

interface Filters {
  workflowId?: string;
  status?: RunStatus;
  since?: string;
  until?: string;
}

interface Request extends Filters {
  withErrors?: boolean;
  limit?: number;
  offset?: number;
}

type Run = ResultOf<typeof ToolRuns>['runs']['items'][number];

function rowOf(run: Run, withErrors: boolean): Data {
  const { id, workflowId, workflowName, status, startedAt, durationMs, failure } = run;
  const failedStep = withErrors && failure ? briefFailure(failure) : undefined;
  return { id, workflowId, workflowName, status, startedAt, durationMs, ...circumstances(run), failedStep };
}

function inWords({ workflowId, status, since, until }: Filters): string {
  return [
    workflowId ? 'of this workflow' : 'in this workspace',
    status && `with the status ${status}`,
    since && `since ${since}`,
    until && `until ${until}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** What is asked next is nearly always why it failed. It is added only if no row has to give way. */
async function detailNewestFailure(call: Call, rows: Data[]): Promise<void> {
  const failed = rows.find(({ failedStep }) => failedStep);
  const room = FITTED_FIELDS_BUDGET - sizeOf(rows);
  if (!failed || room < LEAST_ROOM_FOR_DETAIL) return;
  const { failedStep } = (await runOutcome(call, String(failed.id))).data;
  if (sizeOf(failedStep) - sizeOf(failed.failedStep) <= room) failed.failedStep = failedStep;
}

export async function listRuns(
  call: Call,
  { limit = ROWS_FETCHED, offset = 0, withErrors = false, ...filters }: Request,
): Promise<Answer> {
  const { query } = call;
  const { items, nextOffset } = (await query(ToolRuns, { ...filters, limit, offset, withErrors })).runs;
  const lists = { runs: items.map((run) => rowOf(run, withErrors)) };
  if (withErrors && offset === 0) await detailNewestFailure(call, lists.runs);
  if (items.length > 0) return { lists, offset, hasMore: nextOffset !== null };

  const { workflowId, status, since, until } = filters;
  const [newest] =
    status || since || until
      ? (await query(ToolRuns, { workflowId, limit: 1, withErrors: false })).runs.items
      : [];
  const none = `No ${offset > 0 ? 'more runs' : 'runs'} ${inWords(filters)}.`;
  const instead = newest
    ? ` The newest of any is ${newest.id}: ${newest.status}, started ${newest.startedAt}.`
    : '';
  return { data: { note: none + instead }, lists };
}

export async function findRuns(
  { query }: Call,
  contains: string,
  { limit = MATCHES_FETCHED, offset = 0, withErrors = false, ...filters }: Request,
): Promise<Answer> {
  const giveUpAt = Date.now() + PATIENCE_MS;
  const from = async (offset: number) =>
    (await query(SearchRuns, { ...filters, contains, offset, limit: Math.min(limit, MATCHES_FETCHED) }))
      .searchRuns;
  let page = await from(offset);
  const pages = [page];
  while (page.matches.length === 0 && page.nextOffset !== null && Date.now() < giveUpAt) {
    page = await from(page.nextOffset);
    pages.push(page);
  }

  const { matches, nextOffset } = page;
  const count = pages.reduce((sum, { searched }) => sum + searched, 0);
  const tooLarge = pages.flatMap((each) => each.tooLarge);
  const note = [
    matches.length === 0 &&
      `${quote(contains)} is in no value of the ${plural(count, 'run')} searched ${inWords(filters)}. Field names and secrets are not searched.`,
    matches.length === 0 &&
      (nextOffset === null
        ? 'There is no older run.'
        : 'Older runs remain: pass nextOffset as offset, or narrow by workflowId or until.'),
    tooLarge.length > 0 && `Too large to search whole: ${listSome(tooLarge, 3)}.`,
  ].filter(Boolean);
  const runs = matches.map(({ run, nodeName, field, excerpt }) => ({
    ...rowOf(run, withErrors),
    match: { node: nodeName, field, excerpt },
  }));
  return {
    data: { note: note.join(' ') || undefined },
    lists: { runs },
    // Here an offset counts the runs that were read, and a result that is cut ends at its last match.
    fieldsFor({ runs: kept = [] }) {
      const last = kept.length < matches.length ? matches[kept.length - 1] : undefined;
      const searched = last
        ? { runs: last.nextOffset - offset, backTo: last.run.startedAt }
        : { runs: count, backTo: pages.findLast(({ backTo }) => backTo)?.backTo };
      return { searched, nextOffset: last?.nextOffset ?? nextOffset ?? undefined };
    },
  };
}
