import { z } from 'zod';
import { CancelRun, RunState, RunWorkflow } from '@/graphql/operations/run-control';
import { ToolRunSteps, ToolRuns } from '@/graphql/operations/tools';
import { AppError } from '@/lib/base/errors';
import { RUN_STATUSES } from '@/lib/base/terms/statuses';
import { quote } from '@/lib/base/text';
import { nameItems } from '@/lib/features/inspector/run-control';
import { defineConsequentialTool, defineTool } from '../define-tool';
import { proposeCancel, proposeRun } from '../proposals/stored';
import { environment, limit, offset, ROWS_FETCHED, runInput, text, workflowId } from './arguments';
import { itemArguments } from './items';
import { pollRun } from './poll-run';
import { part, reading, readRunNode } from './run-node';
import { briefFailure, circumstances, runOutcome } from './run-outcome';

const LONGEST_WAIT_SECONDS = 25;

/** More than ever fit in one result, which is then cut and says where to go on. */
const STEPS_FETCHED = 100;

/** Shorter, since starting the run has used some of the call's time, and its id must not be lost. */
const LONGEST_WAIT_AFTER_START_SECONDS = 20;

const waitSeconds = (most: number) =>
  z
    .number()
    .min(0)
    .max(most)
    .optional()
    .describe('Waits this long at most; returns once the run ends or starts to wait.');

const runId = text('A run id, from fg_workflow_run or fg_runs_list.');

const isoDate = z.iso.date();
const isoMoment = z.iso.datetime({ offset: true, local: true });

/** A date alone stands for that whole day in UTC. */
const moment = (timeOfDay: string, description: string) =>
  text(description)
    .transform((given) => (isoDate.safeParse(given).success ? `${given}T${timeOfDay}Z` : given))
    .refine(
      (given) => isoMoment.safeParse(given).success,
      'Expected ISO 8601, such as 2026-01-31 or 2026-01-31T09:30:00Z.',
    )
    .transform((given) => new Date(given).toISOString())
    .optional();

const list = defineTool({
  name: 'fg_runs_list',
  title: 'List runs',
  description:
    "Lists this workspace's runs, newest first. isTest marks a test from the builder, and environment a run outside production.",
  gives:
    '`runs[{id, workflowId, workflowName, status, startedAt, durationMs, isTest?, environment?, failedStep?}]`',
  input: z.strictObject({
    workflowId: workflowId.optional(),
    status: z.enum(RUN_STATUSES).optional().describe('Only runs with this status.'),
    since: moment('00:00:00', 'Only runs started at or after this ISO 8601 time or date.'),
    until: moment('23:59:59.999', 'Only runs started at or before this ISO 8601 time or date.'),
    withErrors: z
      .boolean()
      .optional()
      .describe('Adds failedStep, the node and its error, to each run that failed.'),
    limit,
    offset,
  }),
  effect: 'read',
  permission: 'run:read',
  needs: 'api',
  returnsUserText: true,
  activity: ({ status }) => (status ? `List ${status.toLowerCase()} runs` : 'List runs'),
  async run({ limit = ROWS_FETCHED, offset = 0, withErrors = false, ...filters }, { query }) {
    const { items, nextOffset } = (await query(ToolRuns, { ...filters, limit, offset, withErrors })).runs;
    const runs = items.map(({ failure, ...run }) => ({
      ...run,
      ...circumstances(run),
      ...(failure && { failedStep: briefFailure(failure) }),
    }));
    return { lists: { runs }, offset, hasMore: nextOffset !== null };
  },
});

const get = defineTool({
  name: 'fg_run_get',
  title: 'Read a run',
  description:
    "Gives a run's status and steps. failedStep has the error, the item that failed, the params as resolved for it and the node it came from. With node, gives that step's output items instead. Errors count items from 1.",
  gives:
    '`id, workflowId, version, status, startedAt, durationMs, isTest?, environment?, failedStep{node, error, type, param?, itemIndex?, item?, params?, expressions?, unresolved?, from?{node, fields}, earlier?, note?}, steps`; with node, `items, total, outputs?`, and on the first page `failedAttemptCount?, failedAttempts?, logCount?, logs?`; with part, that list and `total`; an item with files lists them in `$files`',
  input: z.strictObject({
    runId,
    waitSeconds: waitSeconds(LONGEST_WAIT_SECONDS),
    node: text("A node's exact name or id.").optional(),
    part,
    ...itemArguments,
  }),
  effect: 'read',
  permission: 'run:read',
  needs: 'api',
  returnsUserText: true,
  activity: (input) => reading(input, 'a run'),
  async run({ runId: id, waitSeconds = 0, node, ...choice }, call) {
    if (choice.part && node === undefined) throw new AppError('INVALID_INPUT', 'part needs node too.');
    const from = choice.offset ?? 0;
    const outcome = await runOutcome(call, id, {
      waitSeconds,
      isBrief: node !== undefined || from > 0,
      onName: (name) =>
        call.report({ activity: reading({ node, part: choice.part }, `a run of ${quote(name)}`) }),
    });
    if (node !== undefined) return readRunNode(call, id, outcome.data, { node, ...choice });
    const { run } = await call.query(ToolRunSteps, { id, from, limit: STEPS_FETCHED });
    const steps = run.steps.map((step) => ({
      node: step.nodeName,
      status: step.status,
      pinned: step.pinned || undefined,
      itemsDone: step.itemsDone || undefined,
      mayHaveRepeated: step.repeats.length > 0 ? nameItems(step.repeats) : undefined,
      itemCount: step.outputCounts.reduce((sum, { count }) => sum + count, 0),
    }));
    return { ...outcome, lists: { steps }, offset: from };
  },
});

const start = defineConsequentialTool({
  name: 'fg_workflow_run',
  title: 'Run a workflow',
  description:
    "Starts a workflow's active version, with its real effects, once the person allows it. Pass waitSeconds to learn how it ended; fg_run_get gives its data. CONFLICT with no active version or no manual trigger.",
  gives: '`runId, status`; with waitSeconds, `failedStep?`',
  input: z.strictObject({
    workflowId,
    input: runInput,
    environment,
    waitSeconds: waitSeconds(LONGEST_WAIT_AFTER_START_SECONDS),
  }),
  permission: 'run:start',
  needs: 'api',
  returnsUserText: true,
  activity: () => 'Run a workflow',
  propose: proposeRun,
  async run({ workflowId: id, input, environment, waitSeconds }, { mutate, query }, { expectedVersion }) {
    const { runWorkflow } = await mutate(RunWorkflow, { id, input, environment, expectedVersion });
    const started = { runId: runWorkflow.id, status: runWorkflow.status };
    if (!waitSeconds) return { data: started };
    try {
      const { status, failure } = await pollRun(
        async () => (await query(RunState, { id: started.runId })).run,
        waitSeconds,
      );
      return { data: { ...started, status, ...(failure && { failedStep: briefFailure(failure) }) } };
    } catch (error) {
      // The run was accepted, and an error in place of its id would invite a second one.
      if (error instanceof AppError) return { data: started };
      throw error;
    }
  },
});

const cancel = defineConsequentialTool({
  name: 'fg_run_cancel',
  title: 'Cancel a run',
  description:
    'Stops a run and those that it called, once the person allows it. What they have done is not undone. CONFLICT once all of them have ended.',
  gives: '`status`',
  input: z.strictObject({
    runId,
    family: z.boolean().optional().describe('Also stops the runs that called it, and all that those called.'),
  }),
  permission: 'run:control',
  needs: 'api',
  returnsUserText: true,
  activity: () => 'Cancel a run',
  propose: proposeCancel,
  async run({ runId: id, family }, { mutate }) {
    return { data: { status: (await mutate(CancelRun, { id, family })).cancelRun.status } };
  },
});

export const runTools = [list, get, start, cancel];
