import { sql } from 'drizzle-orm';
import { boolean, foreignKey, index, integer, pgTable, primaryKey, text, unique } from 'drizzle-orm/pg-core';
import type { JsonObject } from '@/lib/base/json';
import { DEFAULT_ENVIRONMENT, type MissOutcome } from '@/lib/base/terms/statuses';
import type { Answer } from '@/lib/node-kit/answer';
import type { Sealed } from '@/lib/platform/vault/keyring';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { id, json, moment, ownerId } from './columns';
import { runs } from './runs';
import { workspaceId } from './tenancy';
import { activations, workflowId } from './workflows';

/** Times when a trigger should have started a run, and did not do so on time. */
export interface Miss {
  count: number;
  /** The first of them, in ISO 8601. */
  since: string;
  outcome: MissOutcome;
}

/** A schedule's time that has come, and has no run yet. */
export interface Overdue {
  /** In ISO 8601. */
  scheduledFor: string;
  missed: number;
  /** Flowgrid was not running at that time, so it is itself among the missed. */
  wasDown: boolean;
}

/** The triggers of active versions that start runs by themselves. They go when their activation does. */
export const triggers = pgTable(
  'triggers',
  {
    workspaceId: workspaceId(),
    workflowId: text().notNull(),
    environment: text().notNull(),
    nodeId: text().notNull(),
    version: integer().notNull(),
    nodeName: text().notNull(),
    nodeType: text().notNull(),
    typeVersion: integer().notNull().default(1),
    /** With defaults filled in. */
    params: json().$type<JsonObject>().notNull(),
    /** What a caller finds it by: the first part of a webhook's path, the id of a subscription, or a `toolRoot`. */
    pathRoot: text(),
    /** A schedule's next time. */
    dueAt: moment(),
    /** Set while a schedule waits for its last run. */
    overdue: json().$type<Overdue>(),
    lastMiss: json().$type<Miss>(),
  },
  (table) => [
    primaryKey({ columns: [table.workflowId, table.environment, table.nodeId] }),
    foreignKey({
      name: 'triggers_activation_fk',
      columns: [table.workflowId, table.environment],
      foreignColumns: [activations.workflowId, activations.environment],
    }).onDelete('cascade'),
    index().on(table.pathRoot),
    index().on(table.dueAt),
    index('triggers_overdue').on(table.workflowId).where(sql`${table.overdue} is not null`),
    index().on(table.workspaceId, table.nodeType),
  ],
);

export type TriggerRow = typeof triggers.$inferSelect;

/** The checks that have failed in a row. */
export interface CheckFailure {
  /** The last one's. */
  message: string;
  count: number;
  /** The first of them, in ISO 8601. */
  since: string;
}

/** For a trigger that has to reach its service. */
const checkColumns = () => ({
  id: id(),
  workspaceId: workspaceId(),
  environment: text().notNull(),
  nodeId: text().notNull(),
  dueAt: moment(),
  /** Set while a process is at it. Only the holder of this value may store a result. */
  claim: text(),
  claimedUntil: moment(),
  checkedAt: moment(),
  failure: json().$type<CheckFailure>(),
});

/** Where a polling trigger stands. It outlives the trigger's row, which every new version replaces. */
export const polls = pgTable(
  'polls',
  {
    ...checkColumns(),
    workflowId: workflowId(),
    /** A hash of what is watched. */
    source: text().notNull(),
    cursor: json().$type<JsonObject>(),
    /** When the last good poll began. */
    since: moment().notNull(),
  },
  (table) => [
    unique('polls_trigger').on(table.workflowId, table.environment, table.nodeId),
    index().on(table.dueAt),
  ],
);

/** Hashes of the keys of the items that a polling trigger has seen. */
export const pollKeys = pgTable(
  'poll_keys',
  {
    pollId: ownerId(() => polls.id),
    key: text().notNull(),
    seenAt: moment().notNull(),
  },
  (table) => [primaryKey({ columns: [table.pollId, table.key] }), index().on(table.pollId, table.seenAt)],
);

/** What a trigger has asked its service to send. It outlives even the workflow, until the service has been told. */
export const subscriptions = pgTable(
  'subscriptions',
  {
    ...checkColumns(),
    workflowId: text().notNull(),
    nodeType: text().notNull(),
    typeVersion: integer().notNull(),
    params: json().$type<JsonObject>().notNull(),
    /** Its URL, secret and state. Null until the service may have heard of it. */
    sealed: json().$type<Sealed>(),
    /** Its trigger is gone, so what is due is its removal. */
    isEnding: boolean().notNull().default(false),
  },
  (table) => [index().on(table.workflowId)],
);

const runId = () => text().references(() => runs.id, { onDelete: 'cascade' });

/** A webhook's run whose caller waits for an answer, or sent an Idempotency-Key. */
export const webhookCalls = pgTable('webhook_calls', {
  runId: runId().primaryKey(),
  workspaceId: workspaceId(),
  /** A hash of the key together with the trigger that it was sent to. */
  keyHash: text().unique(),
  /** What the first Respond node said. */
  answer: json().$type<Answer>(),
});

/** A builder's document, waiting for one request at its test URL. */
export const testListeners = pgTable(
  'test_listeners',
  {
    id: id(),
    workspaceId: workspaceId(),
    workflowId: workflowId().unique(),
    environment: text().notNull().default(DEFAULT_ENVIRONMENT),
    nodeId: text().notNull(),
    document: json().$type<WorkflowDocument>().notNull(),
    expiresAt: moment().notNull(),
    /** Set once the request has come. */
    runId: runId(),
  },
  (table) => [index().on(table.runId)],
);

/** A failed run that a failure trigger has yet to start a run for. */
export const failureNotices = pgTable('failure_notices', {
  id: id(),
  workspaceId: workspaceId(),
  /** The workflow, environment and node of the trigger. */
  workflowId: workflowId(),
  environment: text().notNull(),
  nodeId: text().notNull(),
  /** The trigger's item, but for the link. */
  item: json().$type<JsonObject & { runId: string }>().notNull(),
});
