import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { requirePermission } from '@/lib/base/terms/permissions';
import {
  MAX_BULK_RETRIES,
  RETRY_VERSIONS,
  type RetryVersion,
  requireRetryable,
} from '@/lib/features/inspector/run-control';
import { runs } from '@/lib/platform/db/schema/runs';
import { requireActive, requireSameTrigger } from '@/lib/workflow/rules';
import { withoutPinnedNodes } from '@/lib/workflow/test-plan';
import { byId, orDefault, shortText } from '../inputs';
import { aboutRuns } from '../passkeys/stakes';
import { defineSeries, defineWrite, type Service, type WriteScope } from '../service';
import { activeVersionIn, lockUnarchived, requireDocument } from '../workflows/records';
import { describeRuns, findFailedCaller, requireNotSuperseded } from './callers';
import { aboutRun, lockRun, noSuchRun, type RunRecord, requireRun } from './records';
import { requireTestable } from './test-rule';

const retryOptions = {
  version: orDefault(z.enum(RETRY_VERSIONS), 'SAME'),
  repeatEffects: orDefault(z.boolean(), false),
};

/** Only the series below call it, once they have passed their guard. */
const retryOne = defineWrite({
  permission: 'run:start',
  input: byId.extend(retryOptions),
  passkey: 'never',
  async run(scope, { id, version, repeatEffects }) {
    const run = await copyRun(scope, id, { version, isRetry: true });
    await scope.engine.retry(scope.tx, { run, from: id, repeatEffects });
    const { target, details } = aboutRun(run);
    scope.audit({ action: 'run.retry', target, details: { ...details, from: id, repeatEffects } });
    return run;
  },
});

/** A called run takes its failed callers with it: their retries wait for this one's, and start no twin. */
const retryWithCallers: Service<RunRecord> = async (caller, input) => {
  const retry = await retryOne(caller, input);
  const id = await findFailedCaller(caller, { id: retry.retryOf });
  // If the caller cannot go on now, a later retry of it takes this one's result.
  if (id) await retryOne(caller, { id }).catch(keepRefusal);
  return retry;
};

export const retryRun = defineSeries({
  permission: 'run:start',
  input: byId.extend(retryOptions),
  passkey: aboutRuns('retry'),
  run: retryWithCallers,
});

export const runAgain = defineWrite({
  permission: 'run:start',
  input: byId.extend({ expectedVersion: z.int().nullish() }),
  passkey: aboutRuns('repeat'),
  async run(scope, { id, expectedVersion }) {
    const run = await copyRun(scope, id, { version: 'NEWEST', isRetry: false });
    if (expectedVersion != null && run.version !== null && run.version !== expectedVersion)
      throw new AppError(
        'CONFLICT',
        `Version ${run.version} is active now, in place of ${expectedVersion}. Nothing was run.`,
      );
    await scope.engine.enqueue(scope.tx, run);
    const { target, details } = aboutRun(run);
    scope.audit({ action: 'run.again', target, details: { ...details, from: id } });
    return run;
  },
});

export interface RetryOutcome {
  id: string;
  retry: RunRecord | null;
  refusal: string | null;
}

const bulkInput = z.object({
  ids: z.array(shortText).min(1).max(MAX_BULK_RETRIES, `Retry at most ${MAX_BULK_RETRIES} runs at a time.`),
  ...retryOptions,
});

/** Each retry has its own transaction, so one that is refused holds up no other. */
export const retryRuns = defineSeries({
  permission: 'run:start',
  input: bulkInput,
  passkey: aboutRuns('retry'),
  async run(caller, { ids, ...options }): Promise<RetryOutcome[]> {
    const outcomes = new Map<string, RetryOutcome>();
    const known = await describeRuns(caller, { ids });
    // Callers go first, and take the runs that they called with them.
    const depthOf = (id: string) => known.get(id)?.depth ?? 0;
    for (const id of [...new Set(ids)].sort((a, b) => depthOf(a) - depthOf(b))) {
      const result = known.get(id)?.isTest
        ? 'Only live runs are retried together. Retry a test run from its own page.'
        : await retryWithCallers(caller, { id, ...options }).catch(keepRefusal);
      outcomes.set(
        id,
        typeof result === 'string'
          ? { id, retry: null, refusal: result }
          : { id, retry: result, refusal: null },
      );
    }
    return [...new Set(ids)].flatMap((id) => outcomes.get(id) ?? []);
  },
});

function keepRefusal(error: unknown): string {
  if (error instanceof AppError) return error.message;
  throw error;
}

/** Stores a new run with an earlier one's input. No caller waits for it yet. */
async function copyRun(
  { db, actor }: WriteScope,
  from: string,
  { version: wanted, isRetry }: { version: RetryVersion; isRetry: boolean },
): Promise<RunRecord> {
  // The workflow's lock also makes two retries of one run take turns.
  const workflow = await lockUnarchived(db, (await requireRun(db, from)).workflowId);
  const old = await lockRun(db, from);
  if (isRetry) {
    requireRetryable(old);
    await requireNotSuperseded(db, old);
  }
  const [data] = await db.select(
    runs,
    { input: runs.input, document: runs.document, excerpt: runs.excerpt, passwords: runs.passwords },
    eq(runs.id, from),
  );
  if (!data) throw noSuchRun(from);
  if (data.passwords && old.startedBy !== actor.user.id)
    throw new AppError('FORBIDDEN', "This run has someone else's password. Start a new one from the app.");
  const { workflowId, environment, triggerNodeId, depth } = old;

  let version: number | null = null;
  if (old.version === null) {
    // A test run repeats its own canvas, which nobody has activated.
    requirePermission(actor.role, 'workflow:edit');
    if (actor.apiKey)
      throw new AppError('FORBIDDEN', 'An API key cannot repeat a test run. Use testWorkflow.');
    if (data.document) await requireTestable(db, withoutPinnedNodes(data.document), environment);
  } else {
    const active = requireActive(
      await activeVersionIn(db, workflowId, environment),
      workflow.name,
      environment,
    );
    version = wanted === 'SAME' ? old.version : active;
    requireSameTrigger(await requireDocument(db, workflow, version), triggerNodeId);
  }

  const id = newId();
  await db.insert(runs, {
    ...data,
    id,
    workflowId,
    version,
    environment,
    triggerNodeId,
    depth,
    retryOf: isRetry ? from : null,
    status: 'QUEUED',
    startedAt: new Date(),
    startedBy: actor.user.id,
    channel: actor.channel,
  });
  return requireRun(db, id);
}
