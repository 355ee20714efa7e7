// What fg_workflows_search answers.

import { ToolWorkflows } from '@/graphql/operations/tools';
import type { ResultOf } from '@/graphql/tada';
import type { WorkflowStatus } from '@/lib/base/terms/statuses';
import type { Data } from '@/lib/base/terms/tools';
import { plural, quote } from '@/lib/base/text';
import type { Call } from '../define-tool';
import type { Answer } from '../result';
import { ROWS_FETCHED } from './arguments';

/** About as many as fit in a result. Its rows share them, and each has at least two. */
const MATCHES_SHOWN = 8;

interface Request {
  query?: string;
  uses?: string;
  status?: WorkflowStatus;
  limit?: number;
  offset?: number;
}

function rowsOf({ items }: ResultOf<typeof ToolWorkflows>['workflows']): Data[] {
  const most = Math.max(2, Math.floor(MATCHES_SHOWN / items.length));
  return items.map(({ matches, matchCount, ...workflow }) => ({
    ...workflow,
    ...(matchCount > 0 && {
      matches: matches.slice(0, most).map(({ nodeName, param, excerpt, disabled, onlyIn }) => ({
        node: nodeName,
        param,
        excerpt,
        disabled: disabled || undefined,
        onlyIn: onlyIn ?? undefined,
      })),
      moreMatches: matchCount > most ? matchCount - most : undefined,
    }),
  }));
}

export async function searchWorkflows(
  call: Call,
  { limit = ROWS_FETCHED, offset = 0, ...filters }: Request,
): Promise<Answer> {
  const search = async (request: Request) =>
    (await call.query(ToolWorkflows, { limit, ...request })).workflows;
  const readArchived = () =>
    filters.status ? undefined : search({ ...filters, status: 'ARCHIVED', limit: 1 });
  const page = await search({ ...filters, offset });
  const { total, nextOffset } = page;
  if (page.items.length > 0) {
    // Whoever asks what uses something wants to have missed none.
    const archivedTotal = filters.uses ? (await readArchived())?.total : undefined;
    return {
      data: { total, archivedTotal },
      lists: { workflows: rowsOf(page) },
      offset,
      hasMore: nextOffset !== null,
    };
  }
  if (total > 0)
    return { data: { total, note: `The offset is past all ${total}.` }, lists: { workflows: [] } };

  const { status } = filters;
  const [query, uses] = [filters.query?.trim(), filters.uses?.trim()];
  const [all, archived, using] = await Promise.all([
    query || uses ? search({ status, limit: 1 }) : page,
    readArchived(),
    query && !uses ? search({ uses: query, status }) : undefined,
  ]);
  const among = `${plural(all.total, 'workflow')}${status ? ` with the status ${status}` : ''}`;
  const wanted = [
    query && `has ${quote(query)} in its name or description`,
    uses && `uses ${quote(uses)} in its newest or active versions (secrets and connections are not searched)`,
  ].filter(Boolean);
  const note = [
    wanted.length > 0 ? `Of ${among}, none ${wanted.join(' and ')}.` : `This workspace has ${among}.`,
    using &&
      `That text is used inside ${plural(using.total, 'workflow')}${using.total > 0 ? ': see using, or pass it as uses' : ''}.`,
    archived?.total && `The status ARCHIVED finds ${archived.total}.`,
  ];
  return {
    data: { total, note: note.filter(Boolean).join(' '), usingTotal: using?.total },
    lists: { workflows: [], ...(using?.total && { using: rowsOf(using) }) },
  };
}
