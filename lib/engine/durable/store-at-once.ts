// A new run's first write. It stores and meters the run in one statement, where a transaction would take a dozen.
import { randomInt } from 'node:crypto';
import { type SQL, sql } from 'drizzle-orm';
import { MAX_SHOWN_ANSWER_BYTES } from '@/lib/base/limits';
import { currentMonth } from '@/lib/base/months';
import type { Answer } from '@/lib/node-kit/answer';
import type { Database } from '@/lib/platform/db/client';
import { bulkInsert, prepareStatement } from '@/lib/platform/db/prepared';
import { runs, steps } from '@/lib/platform/db/schema/runs';
import { webhookCalls } from '@/lib/platform/db/schema/triggers';
import { together } from '@/lib/platform/db/together';
import type { Step } from '@/lib/workflow/run';
import { countMeteredSteps, SHARDS, usageUpsert } from '../metering/usage';
import { type Taker, takenJobs } from './job-records';
import { stepRow } from './step-store';

export interface FirstWrite {
  run: typeof runs.$inferInsert & { id: string; callbackKey: string };
  steps: readonly Step[];
  /** Set when a request waits for the run. */
  caller?: { answer?: Answer };
}

const newRuns = bulkInsert('runs', runs, [runs.callbackKey]);
const newSteps = bulkInsert('steps', steps);
const newCalls = bulkInsert('calls', webhookCalls);
const given = sql.placeholder;
const usage = sql`
  select workspace_id, id, name, month, lane, ${given('now')}::timestamptz, ${given('runCount')}::bigint, ${given('stepCount')}::bigint
  from served, counted`;

// The two counters are written in the order that `admitRun` takes, so that neither waits for the other.
const statement = (condition: SQL, more: SQL) => sql`
  with served as (
    select workflows.id, workflows.name, workspace_id, organization_id
    from workflows join workspaces on workspaces.id = workspace_id
    where workflows.id = ${given('workflowId')} and status <> 'ARCHIVED' and ${condition}
      and not exists (select from run_allowances where organization_id = workspaces.organization_id)
    for key share of workflows
  ),
  new_runs as (${newRuns.statement(sql`served`)}),
  new_steps as (${newSteps.statement(sql`served`)}),
  ${more}
  counted as (
    insert into organization_runs (organization_id, month, lane, runs)
    select organization_id, ${given('month')}::text, ${given('shard')}::smallint, ${given('runCount')}::bigint from served
    on conflict (organization_id, month, lane) do update set runs = organization_runs.runs + excluded.runs
    returning month, lane
  )
  ${usageUpsert(usage)}`;

const storeEnded = prepareStatement('store_ended_runs', statement(sql`true`, sql``));
const withCalls = sql`new_calls as (${newCalls.statement(sql`served`)}),`;
const storeAnswered = prepareStatement('store_answered_runs', statement(sql`true`, withCalls));
const storeBegun = prepareStatement(
  'store_begun_runs',
  statement(takenJobs.havePlaces, sql`${takenJobs.insert(sql`served`)}, ${withCalls}`),
);

/**
 * A run that has not ended is stored with its first job, as taken by `taker`. Runs of one workflow that come together share
 * a commit. False, with nothing written, when the organization has an allowance to check, the workspace is near its
 * limit of runs at once, or the workflow is no longer served.
 */
export function firstWriter(db: Database, taker: Taker): (write: FirstWrite) => Promise<boolean> {
  const store = together<FirstWrite, boolean>(async (writes) => {
    const { workspaceId, workflowId, endedAt } = writes[0].run;
    const rows = writes.flatMap(({ run, steps }) =>
      steps.map((step) => stepRow({ runId: run.id, workspaceId }, step)),
    );
    const calls = writes.flatMap(({ run, caller }) => {
      // The caller of a run that has ended hears from memory, so its answer is stored only to be shown.
      const kept = endedAt ? caller?.answer && { answer: toBeShown(caller.answer) } : caller;
      return kept ? { runId: run.id, workspaceId, ...kept } : [];
    });
    const storeAll = endedAt ? (calls.length > 0 ? storeAnswered : storeEnded) : storeBegun;
    const jobs = writes.map(({ run }) => ({ runId: run.id, workspaceId, number: 0 }));
    const { rowCount } = await storeAll(db, {
      workspaceId,
      workflowId,
      ...newRuns.valuesOf(writes.map(({ run }) => run)),
      ...newSteps.valuesOf(rows),
      ...(storeAll !== storeEnded && newCalls.valuesOf(calls)),
      ...(!endedAt && takenJobs.valuesOf(jobs, taker)),
      month: currentMonth(),
      shard: randomInt(SHARDS),
      now: new Date(),
      runCount: writes.length,
      stepCount: countMeteredSteps(rows),
    });
    return rowCount === 1;
  });
  return (write) => store(`${write.run.workflowId} ${write.run.status}`, write);
}

function toBeShown(answer: Answer): Answer {
  const bytes = Buffer.byteLength(answer.base64, 'base64');
  return bytes > MAX_SHOWN_ANSWER_BYTES ? { ...answer, base64: '', droppedBytes: bytes } : answer;
}
