import { eq, like, ne, sql } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { WORKFLOW_STATUSES } from '@/lib/base/terms/statuses';
import { versions, workflows } from '@/lib/platform/db/schema/workflows';
import { keyset, TIME_AND_ID } from '../cursors';
import { byId, containing, environmentInput, orDefault, shortText } from '../inputs';
import { isAnyOf } from '../portions';
import { defineRead } from '../service';
import { requireProject } from '../workspaces/projects';
import {
  activeVersionIn,
  isVersion,
  noSuchVersion,
  requireWorkflow,
  type VersionRecord,
  versionColumns,
  type WorkflowRecord,
  workflowColumns,
} from './records';
import { findUses, type WorkflowMatch } from './uses';

export type FoundWorkflow = WorkflowRecord & { matches?: WorkflowMatch[] };

const lastChanged = keyset<FoundWorkflow>('workflows', {
  columns: [workflows.updatedAt, workflows.id],
  shape: TIME_AND_ID,
  positionOf: ({ updatedAt, id }) => [updatedAt, id],
});

const newestVersions = keyset<VersionRecord>('versions', {
  columns: [versions.number],
  shape: z.tuple([z.int32()]),
  positionOf: ({ number }) => [number],
});

export const searchWorkflows = defineRead({
  permission: 'workflow:read',
  input: z.object({
    query: orDefault(shortText, ''),
    uses: orDefault(shortText, ''),
    status: z.enum(WORKFLOW_STATUSES).nullish(),
    projectId: shortText.nullish(),
    ...lastChanged.input,
  }),
  async run(scope, { query, uses, status, projectId, after, ...page }) {
    const { db } = scope;
    const patterns = (query.match(/\S+/g) ?? []).map(containing);
    const filters = [
      status ? eq(workflows.status, status) : ne(workflows.status, 'ARCHIVED'),
      projectId == null ? undefined : eq(workflows.projectId, projectId),
      ...patterns.map((pattern) => like(workflows.searchText, sql`lower(${pattern})`)),
    ];
    const matches = uses.trim() ? await findUses(scope, uses.trim(), filters) : undefined;
    if (matches) filters.push(isAnyOf(workflows.id, [...matches.keys()]));
    const rows = await db
      .select(workflows, workflowColumns, ...filters, lastChanged.beyond(after))
      .orderBy(...lastChanged.order)
      .limit(page.limit + 1)
      .offset(page.offset);
    // A first page that holds every match saves a second pass over the workflows.
    const isEveryMatch = after == null && page.offset === 0 && rows.length <= page.limit;
    const total = isEveryMatch ? rows.length : await db.count(workflows, ...filters);
    const found = rows.map((row) => ({ ...row, matches: matches?.get(row.id) }));
    return { ...lastChanged.toPage(found, page), total };
  },
});

export const getWorkflow = defineRead({
  permission: 'workflow:read',
  input: byId,
  run: ({ db }, { id }) => requireWorkflow(db, id),
});

/** Whoever may see a workflow may see which project it is in. */
export const getProjectOfWorkflow = defineRead({
  permission: 'workflow:read',
  input: byId,
  run: ({ db }, { id }) => requireProject(db, id),
});

export const listVersions = defineRead({
  permission: 'workflow:read',
  input: byId.extend(newestVersions.input),
  async run({ db }, { id, after, ...page }) {
    const rows = await db
      .select(versions, versionColumns, eq(versions.workflowId, id), newestVersions.beyond(after))
      .orderBy(...newestVersions.order)
      .limit(page.limit + 1)
      .offset(page.offset);
    return newestVersions.toPage(rows, page);
  },
});

export const getVersion = defineRead({
  permission: 'workflow:read',
  input: byId.extend({ number: z.int() }),
  async run({ db }, { id, number }): Promise<VersionRecord> {
    const [version] = await db.select(versions, versionColumns, isVersion(id, number));
    if (!version) throw noSuchVersion(await requireWorkflow(db, id), number);
    return version;
  },
});

export const getActiveVersionNumber = defineRead({
  permission: 'workflow:read',
  input: byId.extend({ environment: environmentInput }),
  run: ({ db }, { id, environment }) => activeVersionIn(db, id, environment),
});

export const getVersionContent = defineRead({
  permission: 'workflow:read',
  input: byId.extend({ number: z.int(), part: z.enum(['document', 'restorePoint']) }),
  async run({ db }, { id, number, part }) {
    const [version] = await db.select(versions, { content: versions[part] }, isVersion(id, number));
    if (!version) throw new AppError('NOT_FOUND', 'This workflow has been deleted.');
    return version.content;
  },
});
