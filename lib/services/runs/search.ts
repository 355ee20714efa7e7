// Finds runs by a value in their data. There is no index, so one request reads runs for a while and says where it stopped.
import { eq, lt, type SQL, sql } from 'drizzle-orm';
import { z } from 'zod';
import { MEGABYTE, RUN_SEARCH } from '@/lib/base/limits';
import { groupBy } from '@/lib/base/lists';
import { runs, steps } from '@/lib/platform/db/schema/runs';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { readVaultMask } from '@/lib/platform/vault/vault-mask';
import { paging, shortText } from '../inputs';
import { bytesOf, inPortions, isAnyOf } from '../portions';
import { defineRead } from '../service';
import { requireWorkflow } from '../workflows/records';
import { type FoundValue, type ValueFinder, valueFinder } from './find-value';
import { conditionsOf, newestRuns, runFilters } from './read';
import { type RunRecord, runColumns } from './records';

const RUNS_PER_READ = 250;
const RUNS_PER_SKIP = 20_000;
/** A run with more is read by itself, a few steps at a time. */
const SMALL_RUN = { steps: 50, bytes: MEGABYTE / 2 };

export interface RunMatch extends FoundValue {
  run: RunRecord;
  /** The first step that has the value. Null when the run has it as its input, and no step yet. */
  step: number | null;
  nodeName: string | null;
  /** The offset that goes on after this run. */
  nextOffset: number;
}

export interface RunSearch {
  matches: RunMatch[];
  /** How many runs this request read, and when the oldest of them started. */
  searched: number;
  backTo: Date | null;
  /** The ids of those that had no match in as much of them as is read. */
  tooLarge: string[];
  nextOffset: number | null;
}

interface RunHead {
  id: string;
  startedAt: Date;
  inputBytes: number;
  bytes: number;
}

interface StepText {
  number: number;
  nodeName: string;
  text: string;
}

type Finding = Omit<RunMatch, 'run' | 'nextOffset'>;
type Conditions = (SQL | undefined)[];

export const searchRuns = defineRead({
  permission: 'run:read',
  input: runFilters.extend({
    contains: shortText.pipe(z.string().trim().min(1, 'Give the value to look for.')),
    ...paging,
  }),
  async run({ db, unscoped, keyring, actor }, { contains, limit, offset, ...filters }): Promise<RunSearch> {
    // An empty list would hide a mistyped id.
    if (filters.workflowId != null) await requireWorkflow(db, filters.workflowId);
    const find = valueFinder(contains, await readVaultMask(unscoped, keyring, actor.workspace.id));
    const found = new Map<string, Omit<RunMatch, 'run'>>();
    const search: Omit<RunSearch, 'matches'> = { searched: 0, backTo: null, tooLarge: [], nextOffset: null };
    let deadline: number | undefined;

    reading: for await (const portion of portionsOf(db, conditionsOf(filters), offset)) {
      // From the first portion on, so that every request gets further.
      deadline ??= performance.now() + RUN_SEARCH.seconds * 1000;
      const isOver = found.size === limit || performance.now() > deadline;
      const findings = isOver ? undefined : await findIn(db, portion, find);
      for (const { id, startedAt } of portion) {
        if (!findings || found.size === limit) {
          search.nextOffset = offset + search.searched;
          break reading;
        }
        search.searched++;
        search.backTo = startedAt;
        const finding = findings.get(id);
        if (finding === 'too large') search.tooLarge.push(id);
        else if (finding) found.set(id, { ...finding, nextOffset: offset + search.searched });
      }
    }

    const rows = await db
      .select(runs, runColumns, isAnyOf(runs.id, [...found.keys()]))
      .orderBy(...newestRuns.order);
    return {
      ...search,
      matches: rows.map((run) => ({ run, ...(found.get(run.id) as Omit<RunMatch, 'run'>) })),
    };
  },
});

const position = { id: runs.id, startedAt: runs.startedAt };
const olderThan = (run: Pick<RunHead, 'id' | 'startedAt'> | undefined) =>
  newestRuns.beyond(run && [run.startedAt.toISOString(), run.id]);

/** A run of many steps counts as large, whatever they hold. */
const STEP_BYTES = sql`(
  select case when count(*) > ${SMALL_RUN.steps} then ${SMALL_RUN.bytes} else coalesce(sum(bytes), 0) end from (
    select ${bytesOf(steps.output)} as bytes from steps where steps.run_id = runs.id limit ${SMALL_RUN.steps + 1}) first)`;

async function* portionsOf(
  db: WorkspaceDb,
  conditions: Conditions,
  offset: number,
): AsyncGenerator<RunHead[]> {
  let last: Pick<RunHead, 'id' | 'startedAt'> | undefined;
  for (let left = offset; left > 0; left -= RUNS_PER_SKIP) {
    [last] = await db
      .select(runs, position, ...conditions, olderThan(last))
      .orderBy(...newestRuns.order)
      .limit(1)
      .offset(Math.min(left, RUNS_PER_SKIP) - 1);
    if (!last) return;
  }
  const inputBytes = bytesOf(runs.input);
  const columns = { ...position, inputBytes, bytes: sql`${inputBytes} + ${STEP_BYTES}`.mapWith(Number) };
  for (;;) {
    const heads: RunHead[] = await db
      .select(runs, columns, ...conditions, olderThan(last))
      .orderBy(...newestRuns.order)
      .limit(RUNS_PER_READ);
    yield* inPortions(heads);
    if (heads.length < RUNS_PER_READ) return;
    last = heads.at(-1);
  }
}

const stepText = { number: steps.number, nodeName: steps.nodeName, text: sql<string>`${steps.output}::text` };

async function findIn(
  db: WorkspaceDb,
  portion: RunHead[],
  find: ValueFinder,
): Promise<Map<string, Finding | 'too large'>> {
  const findings = new Map<string, Finding | 'too large'>();
  const idsOf = (wanted: (run: RunHead) => boolean) => portion.filter(wanted).map(({ id }) => id);
  const isSmall = ({ bytes }: RunHead) => bytes <= SMALL_RUN.bytes;
  const isReadable = ({ inputBytes }: RunHead) => inputBytes <= RUN_SEARCH.bytesPerStep;
  const inputs = await db.select(
    runs,
    { id: runs.id, text: sql<string>`${runs.input}::text` },
    isAnyOf(runs.id, idsOf(isReadable)),
  );
  const inputOf = new Map(inputs.map(({ id, text }) => [id, text]));
  const stepsOf = groupBy(
    await db.select(steps, { runId: steps.runId, ...stepText }, isAnyOf(steps.runId, idsOf(isSmall))),
    ({ runId }) => runId,
  );

  for (const run of portion) {
    const own = (stepsOf.get(run.id) ?? []).sort((a, b) => a.number - b.number);
    const inInput = await find(inputOf.get(run.id) ?? '[]');
    let finding: Finding | 'too large' | undefined;
    if (inInput) {
      const [trigger] = isSmall(run) ? own : await stepHeads(db, run.id, 1);
      finding = { ...inInput, step: trigger?.number ?? null, nodeName: trigger?.nodeName ?? null };
    } else if (isSmall(run)) finding = await findInSteps(own, find);
    else finding = (await findInLarge(db, run.id, find)) ?? (isReadable(run) ? undefined : 'too large');
    if (finding) findings.set(run.id, finding);
  }
  return findings;
}

async function findInSteps(texts: StepText[], find: ValueFinder): Promise<Finding | undefined> {
  for (const { number, nodeName, text } of texts) {
    const value = await find(text);
    if (value) return { ...value, step: number, nodeName };
  }
  return undefined;
}

function stepHeads(db: WorkspaceDb, runId: string, count: number) {
  const columns = { number: steps.number, nodeName: steps.nodeName, bytes: bytesOf(steps.output) };
  return db.select(steps, columns, eq(steps.runId, runId), lt(steps.number, count)).orderBy(steps.number);
}

async function findInLarge(
  db: WorkspaceDb,
  runId: string,
  find: ValueFinder,
): Promise<Finding | 'too large' | undefined> {
  const heads = await stepHeads(db, runId, RUN_SEARCH.stepsPerRun + 1);
  let left = RUN_SEARCH.bytesPerRun;
  const readable = heads.filter(({ number, bytes }) => {
    const fits = number < RUN_SEARCH.stepsPerRun && bytes <= Math.min(left, RUN_SEARCH.bytesPerStep);
    if (fits) left -= bytes;
    return fits;
  });
  for (const portion of inPortions(readable)) {
    const isInPortion = isAnyOf(
      steps.number,
      portion.map(({ number }) => number),
    );
    const texts = await db.select(steps, stepText, eq(steps.runId, runId), isInPortion).orderBy(steps.number);
    const finding = await findInSteps(texts, find);
    if (finding) return finding;
  }
  return readable.length < heads.length ? 'too large' : undefined;
}
