import { z } from 'zod';
import { ToolRunSteps } from '@/graphql/operations/tools';
import { AppError } from '@/lib/base/errors';
import { RUN_STATUSES } from '@/lib/base/terms/statuses';
import { quote } from '@/lib/base/text';
import { nameItems } from '@/lib/features/inspector/run-control';
import { defineTool } from '../define-tool';
import { limit, offset, text, workflowId } from './arguments';
import { countsByPort, itemArguments } from './items';
import { findRuns, listRuns } from './list-runs';
import { part, reading, readRunNode } from './run-node';
import { runOutcome } from './run-outcome';

const LONGEST_WAIT_SECONDS = 25;

/** More than ever fit in one result, which is then cut and says where to go on. */
const STEPS_FETCHED = 100;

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
    'Lists runs, newest first. contains finds them by a value in their data, such as an order id, and says where it is.',
  gives:
    '`runs[{id, workflowId, workflowName, status, startedAt, durationMs, isTest?, environment?, failedStep?}], note?`; with contains, each has `match{node, field, excerpt}`, and there is `searched{runs, backTo}`',
  input: z.strictObject({
    workflowId: workflowId.optional(),
    status: z.enum(RUN_STATUSES).optional().describe('Default: any.'),
    contains: text('A text or number in any item, or a part of one.').optional(),
    since: moment('00:00:00', 'The earliest start: an ISO 8601 time or date.'),
    until: moment('23:59:59.999', 'The latest start, likewise.'),
    withErrors: z.boolean().optional().describe("Adds each failure's node and error."),
    limit,
    offset,
  }),
  effect: 'read',
  permission: 'run:read',
  needs: 'api',
  returnsUserText: true,
  activity({ status, contains }) {
    const runs = status ? `${status.toLowerCase()} runs` : 'runs';
    return contains ? `Search ${runs} for ${quote(contains)}` : `List ${runs}`;
  },
  run: ({ contains, ...request }, call) =>
    contains?.trim() ? findRuns(call, contains, request) : listRuns(call, request),
});

const get = defineTool({
  name: 'fg_run_get',
  title: 'Read a run',
  description:
    "Gives a run's status and steps. failedStep has the error, the item that failed, the params as resolved for it and the node it came from. With node, gives that step's output items instead. Errors count items from 1.",
  gives:
    "`id, workflowId, version, status, startedAt, durationMs, isTest?, environment?, failedStep{node, error, type, param?, itemIndex?, item?, params?, expressions?, unresolved?, from?{node, fields}, earlier?, note?}, steps`; with node, `items, total, outputs?`, and on the first page `failedAttemptCount?, failedAttempts?, logCount?, logs?` and a Respond step's `answer{status, headers, body, size}`; with part, that list and `total`, or the whole answer as `text`; an item with files lists them in `$files`",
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
      outputs: countsByPort(step.outputCounts),
    }));
    return { ...outcome, lists: { steps }, offset: from };
  },
});

export const runTools = [list, get];
