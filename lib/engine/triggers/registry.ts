import { and, eq, getTableColumns, inArray, ne, sql } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { quote } from '@/lib/base/text';
import type { Catalogue } from '@/lib/node-kit/catalogue';
import { liveAddress, pathsOverlap, rootOf, shareMethod, type Webhook } from '@/lib/node-kit/webhook-paths';
import type { Queryable, Transaction } from '@/lib/platform/db/client';
import { type TriggerRow, triggers } from '@/lib/platform/db/schema/triggers';
import { workflows } from '@/lib/platform/db/schema/workflows';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { paramsOf, startsOf, summaryOf, upgraded } from '@/lib/workflow/nodes';
import { automaticTriggers, webhookOf } from '@/lib/workflow/triggers';
import { registerPoll } from './polls';
import { nodeOf, toolRoot } from './rows';
import { registerSubscription } from './subscriptions';

const PATHS_LOCK = 0x686f6f6b;

/** Locks them, so that a schedule that is firing just now is read as it is afterwards. */
export function holdTriggers(
  db: WorkspaceDb,
  workflowId: string,
  environment: string,
): Promise<TriggerRow[]> {
  const which = [eq(triggers.workflowId, workflowId), eq(triggers.environment, environment)];
  return db.select(triggers, getTableColumns(triggers), ...which).for('update');
}

/** A trigger that is as it was `before` keeps its rhythm, its cursor or its subscription. */
export async function registerTriggers(
  catalogue: Catalogue,
  db: WorkspaceDb,
  { workflowId, environment, version }: Pick<TriggerRow, 'workflowId' | 'environment' | 'version'>,
  document: WorkflowDocument,
  before: readonly TriggerRow[],
): Promise<void> {
  for (const node of automaticTriggers(catalogue, document)) {
    const key = { workflowId, environment, nodeId: node.id };
    const own = {
      ...key,
      nodeType: node.type,
      typeVersion: upgraded(catalogue, node).typeVersion,
      params: paramsOf(catalogue, node),
    };
    const row: Omit<typeof triggers.$inferInsert, 'workspaceId'> = { ...own, version, nodeName: node.name };
    const old = before.find(({ nodeId, nodeType }) => nodeId === node.id && nodeType === node.type);
    const starts = startsOf(catalogue, node);
    if (starts?.by === 'request')
      row.pathRoot =
        starts.path === undefined ? await registerSubscription(db, own, old) : rootOf(starts.path);
    if (starts?.by === 'tool') row.pathRoot = toolRoot(starts.name);
    if (starts?.by === 'polling') await registerPoll(db, key, starts, old !== undefined);
    if (starts?.by === 'clock') {
      const same = old && summaryOf(catalogue, nodeOf(old)) === summaryOf(catalogue, node) ? old : undefined;
      const dueAt = same ? same.dueAt : starts.timetable().first(new Date());
      Object.assign(row, { dueAt, overdue: same?.overdue, lastMiss: same?.lastMiss });
    }
    await db.insert(triggers, row);
  }
}

interface Claim {
  workspaceId: string;
  /** Null for a workflow that is not saved yet. */
  workflowId: string | null;
  environment: string;
  document: WorkflowDocument;
}

/** Claims take turns until they commit, so two that want one path cannot both find it free. */
export async function claimPaths(catalogue: Catalogue, tx: Transaction, claim: Claim): Promise<void> {
  if (webhooksOf(catalogue, claim.document).length > 0)
    await tx.execute(sql`select pg_advisory_xact_lock(${PATHS_LOCK})`);
  const [refusal] = await findPathClashes(catalogue, tx, claim);
  if (refusal) throw new AppError('CONFLICT', refusal);
}

/** Why the document's webhooks cannot be served. An environment's paths are shared by all workspaces. */
export async function findPathClashes(catalogue: Catalogue, db: Queryable, claim: Claim): Promise<string[]> {
  const wanted = webhooksOf(catalogue, claim.document);
  if (wanted.length === 0) return [];
  const clashes: string[] = [];
  const address = (path: string) => liveAddress(path, claim.environment);
  for (const [index, webhook] of wanted.entries()) {
    const { name, path } = webhook;
    const twin = wanted
      .slice(0, index)
      .find((other) => pathsOverlap(path, other.path) && shareMethod(webhook, other));
    if (twin)
      clashes.push(
        `${quote(twin.name)} and ${quote(name)} would both answer ${address(path)}. Give one another path or method.`,
      );
  }
  const rivals = await db
    .select({ row: triggers, workspaceId: triggers.workspaceId, name: workflows.name })
    .from(triggers)
    .innerJoin(workflows, eq(workflows.id, triggers.workflowId))
    .where(
      and(
        inArray(
          triggers.pathRoot,
          wanted.map(({ path }) => rootOf(path)),
        ),
        eq(triggers.environment, claim.environment),
        claim.workflowId === null ? undefined : ne(triggers.workflowId, claim.workflowId),
      ),
    );
  for (const { name, path } of wanted) {
    const rival = rivals.find(({ row }) => pathsOverlap(path, webhookOf(catalogue, nodeOf(row))?.path ?? ''));
    if (!rival) continue;
    clashes.push(
      rival.workspaceId === claim.workspaceId
        ? `The workflow ${quote(rival.name)} already answers ${address(path)}. Give ${quote(name)} another path, or deactivate that workflow.`
        : `A workflow in another workspace already answers ${address(path)}. Give ${quote(name)} another path.`,
    );
  }
  return clashes;
}

function webhooksOf(catalogue: Catalogue, document: WorkflowDocument): (Webhook & { name: string })[] {
  return automaticTriggers(catalogue, document).flatMap((node) => {
    const webhook = webhookOf(catalogue, node);
    return webhook && !webhook.path.includes('\0') ? { ...webhook, name: node.name } : [];
  });
}
