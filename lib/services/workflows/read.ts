import { desc, eq, ilike, ne, or } from 'drizzle-orm';
import { z } from 'zod';
import { versions, workflows } from '@/lib/db/schema/workflows';
import { AppError } from '@/lib/errors';
import { WORKFLOW_STATUSES } from '@/lib/statuses';
import { byId, environmentInput, orDefault, paging, shortText, toPage } from '../inputs';
import { defineRead } from '../service';
import {
  activeVersionIn,
  isVersion,
  noSuchVersion,
  requireWorkflow,
  type VersionRecord,
  versionColumns,
  workflowColumns,
} from './records';

export const searchWorkflows = defineRead({
  permission: 'workflow:read',
  input: z.object({
    query: orDefault(shortText, ''),
    status: z.enum(WORKFLOW_STATUSES).nullish(),
    ...paging,
  }),
  async run({ db }, { query, status, ...page }) {
    const patterns = (query.match(/\S+/g) ?? []).map((word) => `%${word.replace(/[\\%_]/g, '\\$&')}%`);
    const filters = [
      status ? eq(workflows.status, status) : ne(workflows.status, 'ARCHIVED'),
      ...patterns.map((pattern) => or(ilike(workflows.name, pattern), ilike(workflows.description, pattern))),
    ];
    const rows = await db
      .select(workflows, workflowColumns, ...filters)
      .orderBy(desc(workflows.updatedAt), desc(workflows.id))
      .limit(page.limit + 1)
      .offset(page.offset);
    return { ...toPage(rows, page), total: await db.count(workflows, ...filters) };
  },
});

export const getWorkflow = defineRead({
  permission: 'workflow:read',
  input: byId,
  run: ({ db }, { id }) => requireWorkflow(db, id),
});

export const listVersions = defineRead({
  permission: 'workflow:read',
  input: byId.extend(paging),
  async run({ db }, { id, ...page }) {
    const rows = await db
      .select(versions, versionColumns, eq(versions.workflowId, id))
      .orderBy(desc(versions.number))
      .limit(page.limit + 1)
      .offset(page.offset);
    return toPage<VersionRecord>(rows, page);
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
