import { getTableColumns, sql } from 'drizzle-orm';
import {
  type AnyPgColumn,
  boolean,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Channel, RunStatus, RunTrigger, StepStatus } from '@/lib/base/terms/statuses';
import type { Item, ItemRange } from '@/lib/node-kit/items';
import type { StepError } from '@/lib/node-kit/step-failure';
import type { Sealed } from '@/lib/platform/vault/keyring';
import type { StoredPorts } from '@/lib/workflow/data/pack-step';
import type { WorkflowDocument } from '@/lib/workflow/document';
import type {
  BatchRef,
  EffectRecord,
  Excerpt,
  FailedAttempt,
  PortItems,
  WaitOutcome,
} from '@/lib/workflow/run';
import { authorId } from './auth';
import { id, json, moment, ownerId } from './columns';
import { workspaceId } from './tenancy';
import { workflowId } from './workflows';

export const runs = pgTable(
  'runs',
  {
    id: id(),
    workspaceId: workspaceId(),
    workflowId: workflowId(),
    /** A live run pins a frozen version. A test run has none, and pins its own `document`. */
    version: integer(),
    document: json().$type<WorkflowDocument>(),
    /** Set by Execute step, whose `document` has only what one node needs. */
    excerpt: json('part').$type<Excerpt>(),
    environment: text().notNull(),
    triggerNodeId: text().notNull(),
    /** The trigger's items. */
    input: json().$type<Item[]>().notNull(),
    /** What was typed into an app's password inputs, sealed to the workflow. Items hold stand-ins. */
    passwords: json().$type<Sealed>(),
    status: text().$type<RunStatus>().notNull(),
    /** Why it FAILED. */
    failure: json().$type<{ nodeId: string | null; nodeName: string | null; message: string }>(),
    /** A run executes in jobs, split at long waits and shutdowns. Only this one may write to it. */
    job: integer('segment').notNull().default(0),
    /** No job is at work or due at once, so whatever lets the run go on has to queue one. */
    asleep: boolean().notNull().default(false),
    /** Someone has subscribed to it, so it stores its progress sooner and announces it. */
    watched: boolean().notNull().default(false),
    trigger: text().$type<RunTrigger>().notNull().default('MANUAL'),
    /** The run that called this one, and its step that waits for the result, if one does. */
    parentRunId: text().references((): AnyPgColumn => runs.id, { onDelete: 'set null' }),
    awaitedByStep: integer(),
    /** How many calls led to it. */
    depth: integer().notNull().default(0),
    retryOf: text().references((): AnyPgColumn => runs.id, { onDelete: 'set null' }),
    /** Signs the run's callback URLs. It never leaves the server. */
    callbackKey: uuid().notNull().defaultRandom(),
    startedBy: authorId(),
    /** Null when no person started the run. */
    channel: text().$type<Channel>(),
    startedAt: moment().notNull(),
    endedAt: moment(),
  },
  (table) => [
    index().on(table.workspaceId, table.startedAt, table.id),
    index().on(table.workspaceId, table.status, table.startedAt, table.id),
    index().on(table.workflowId, table.startedAt, table.id),
    index('runs_children')
      .on(table.parentRunId, table.startedAt, table.id)
      .where(sql`${table.parentRunId} is not null`),
    index('runs_tests').on(table.workflowId, table.startedAt).where(sql`${table.version} is null`),
    index('runs_retries').on(table.retryOf).where(sql`${table.retryOf} is not null`),
    index().on(table.endedAt),
    // These four are partial, so that the common run, live in production and a success, pays for none.
    index('runs_tests_in_workspace')
      .on(table.workspaceId, table.startedAt, table.id, table.status)
      .where(sql`${table.version} is null`),
    index('runs_outside_production')
      .on(table.workspaceId, table.environment, table.startedAt, table.id)
      .where(sql`${table.environment} <> 'production'`),
    index('runs_unsuccessful')
      .on(table.workflowId, table.status, table.startedAt, table.id)
      .where(sql`${table.status} in ('FAILED', 'CANCELLED')`),
    index('runs_live_failures')
      .on(table.workspaceId, table.startedAt, table.workflowId, table.environment)
      .where(sql`${table.status} = 'FAILED' and ${table.version} is not null`),
  ],
);

const {
  document: _document,
  input: _input,
  passwords: _passwords,
  callbackKey: _key,
  ...details
} = getTableColumns(runs);

/** Without the data, which is large or secret, and read on demand. */
export const runDetails = details;
export type RunDetails = Pick<typeof runs.$inferSelect, keyof typeof runDetails>;

/** One row for each run that no other called, once it has made a call. It counts those of its whole family. */
export const families = pgTable('families', {
  workspaceId: workspaceId(),
  runId: ownerId(() => runs.id).primaryKey(),
  calls: integer().notNull(),
  /** Those of a workflow that was among its own callers. */
  selfCalls: integer().notNull(),
});

/** One row each time a node runs. */
export const steps = pgTable(
  'steps',
  {
    workspaceId: workspaceId(),
    runId: ownerId(() => runs.id),
    /** Its place in the run, from 0. */
    number: integer().notNull(),
    nodeId: text().notNull(),
    nodeName: text().notNull(),
    nodeType: text().notNull(),
    /** SKIPPED is a node that is turned off, and passed its input on. */
    status: text().$type<StepStatus>().notNull(),
    /** These two are as `packStep` gives them. Read them with `read-steps.ts`, or by the page with `storedItems`. */
    input: json().$type<PortItems>().notNull(),
    output: json().$type<StoredPorts>().notNull(),
    /** Items by port, so that a list of steps need not read their data. */
    inputCounts: json().$type<Record<string, number>>().notNull(),
    outputCounts: json().$type<Record<string, number>>().notNull(),
    error: json().$type<StepError>(),
    /** What a Code node wrote to the console. */
    logs: json().$type<string[]>().notNull().default([]),
    attempts: json().$type<FailedAttempt[]>().notNull().default([]),
    inFlight: json().$type<ItemRange[]>(),
    repeats: json().$type<ItemRange[]>().notNull().default([]),
    /** The order in which overlapping steps finished, which a resumed run follows. */
    finishOrder: integer('delivery'),
    reused: boolean().notNull().default(false),
    pinned: boolean().notNull().default(false),
    /** In a test run: what the step could read. Execute step reuses it by this. */
    signature: text(),
    /** Where its input lay. */
    batches: json().$type<BatchRef[]>(),
    keyPrefix: text('key_stem'),
    startedAt: moment().notNull(),
    /** When the step's wait is over, if it has one. */
    waitsUntil: moment(),
    endedAt: moment(),
  },
  (table) => [primaryKey({ columns: [table.runId, table.number] })],
);

/** One row for each item or page that an unfinished step has had answered. */
export const effects = pgTable(
  'effects',
  {
    workspaceId: workspaceId(),
    runId: ownerId(() => runs.id),
    step: integer().notNull(),
    item: integer().notNull(),
    part: text().notNull(),
    count: integer().notNull(),
    nextWait: integer('next_park').notNull(),
    result: json().$type<EffectRecord['result']>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.runId, table.step, table.item, table.part] })],
);

/** One row each time a step stops to wait for an answer, or remembers a result. */
export const waits = pgTable(
  'parks',
  {
    workspaceId: workspaceId(),
    runId: ownerId(() => runs.id),
    step: integer().notNull(),
    /** Its place among the step's waits, from 0. */
    number: integer().notNull(),
    until: moment(),
    /** Null while the step is waiting. */
    outcome: json().$type<WaitOutcome | { refusal: StepError }>(),
  },
  (table) => [primaryKey({ columns: [table.runId, table.step, table.number] })],
);
