import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectDatabase, migrateDatabase, transaction } from '@/lib/platform/db/client';
import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { startEngineDatabase } from './testing/database';
import { graph } from './testing/graphs';
import { queueRun, readRun, retryRun, storeProject, storeWorkflow } from './testing/stored-runs';
import { workerByHand } from './testing/worker-by-hand';
import { isFamilySending } from './waits/family';

const seeded = {
  seed: Number(process.env.PROPERTY_SEED ?? 20_270_102),
  numRuns: Number(process.env.PROPERTY_RUNS ?? (process.env.TEST_SERVERS ? 30 : 10)),
  endOnFailure: true,
};

const PATIENCE_MS = 30_000;

const retries = fc.constantFrom(0, 0, 1);
const { steps: workflows } = fc.letrec((tie) => ({
  steps: fc.array(tie('step'), { minLength: 1, maxLength: 2 }),
  step: fc.oneof(
    { maxDepth: 2 },
    fc.record({ kind: fc.constantFrom('post', 'post', 'pages'), retries, atOnce: fc.constantFrom(0, 2, 3) }),
    fc.record({ kind: fc.constant('loop'), size: fc.integer({ min: 1, max: 2 }), body: tie('steps') }),
    fc.record({ kind: fc.constantFrom('merge', 'beside'), left: tie('steps'), right: tie('steps') }),
    fc.record({
      kind: fc.constant('call'),
      mode: fc.constantFrom('all', 'each'),
      retries,
      body: tie('steps'),
    }),
  ),
}));

/** Each comes with a request, `at` this share of an undisturbed run's: before its answer, or some time after. */
const disturbances = fc.array(
  fc.record({
    kind: fc.constantFrom('fail', 'fail', 'kill', 'pause', 'stop'),
    at: fc.integer({ min: 0, max: 99 }),
    afterMs: fc.option(fc.nat(12)),
  }),
  { minLength: 2, maxLength: 7, size: 'max' },
);

const logged = [];
const log = pino({ level: 'error' }, { write: (line) => logged.push(line) });
let database, db, server, worker, project, answer;

beforeAll(async () => {
  server = await startLoopbackServer((request) => answer(request));
  database = await startEngineDatabase();
  db = connectDatabase(database.url, log);
  await migrateDatabase(db);
  worker = workerByHand(db, log);
  project = await storeProject(db);
});

afterAll(async () => {
  await server.close();
  await db.$client.end();
  await database.stop();
});

/** Every request adds its node to the item's trail, so no two effects of a run have the same URL. */
async function documentOf(steps, name = 'n') {
  const [nodes, chains] = [{}, []];
  async function addSteps(list, from, prefix) {
    let end = from;
    for (const [index, step] of list.entries()) end = await addStep(step, end, `${prefix}${index}`);
    return end;
  }
  async function addStep(step, from, id) {
    const settings = { retries: step.retries ?? 0, atOnce: step.atOnce ?? 0, retryDelaySeconds: 0 };
    if (step.kind === 'merge' || step.kind === 'beside') {
      const [left, right] = [
        await addSteps(step.left, from, `${id}a`),
        await addSteps(step.right, from, `${id}b`),
      ];
      if (step.kind === 'beside') return left;
      nodes[id] = ['merge', { operation: 'append' }];
      chains.push(`${left} > ${id}:input1`, `${right} > ${id}:input2`);
      return id;
    }
    chains.push(`${from} > ${id}`);
    if (step.kind === 'loop') {
      nodes[id] = ['loop', { batchSize: step.size }];
      chains.push(`${await addSteps(step.body, `${id}:loop`, `${id}l`)} > ${id}:next`);
      return `${id}:done`;
    }
    if (step.kind === 'call') {
      const child = await documentOf(step.body, `${id}c`);
      child.nodes[0].type = 'workflow_trigger';
      const { workflowId } = await storeWorkflow(db, project, child);
      nodes[id] = ['call_workflow', { workflow: workflowId, mode: step.mode }, settings];
      return id;
    }
    const paging = step.kind === 'pages' && { paging: 'page', pageParam: 'page' };
    nodes[id] = [
      'http_request',
      { method: 'POST', url: `${server.url}/{{ $json.trail }}-${id}`, ...paging },
      settings,
    ];
    return id;
  }
  await addSteps(name === 'n' ? steps : joined(steps), 'Start', name);
  return graph(nodes, ...chains);
}

/** A called run's result is its last step's, so its branches all meet. */
const joined = (steps) =>
  steps.map((step) => ({
    ...step,
    ...(step.left && { kind: 'merge', left: joined(step.left), right: joined(step.right) }),
    ...(step.body && { body: joined(step.body) }),
  }));

const widestOf = (steps = []) =>
  Math.max(
    1,
    ...steps.flatMap((step) => [
      step.atOnce ?? 1,
      ...[step.body, step.left, step.right].map((inner) => widestOf(inner)),
    ]),
  );

function answerTo(url) {
  const [path, page] = url.slice(1).split('?page=');
  if (!page) return Response.json({ trail: path });
  return Response.json(page === '2' ? [{ trail: path }] : page === '1' ? [{ trail: `${path}.1` }] : []);
}

const keyOfItem = (key) => key.replace(/-p\d+$/, '');

const outputsOf = ({ steps }) =>
  Object.fromEntries(
    steps.map(({ nodeName }) => [
      nodeName,
      steps
        .filter((step) => step.nodeName === nodeName)
        .map(({ output }) => Object.values(output).map((items) => items.map(({ json }) => json))),
    ]),
  );

/** Runs a document to success, retrying and resuming as a person would. */
async function carryOut(document, input, planned = new Map()) {
  const [arrivals, sentWhilePaused, atKill] = [[], [], new Set()];
  const write = (action) => transaction(db, (tx) => worker.engine[action](tx, { id }));
  const lastOfEachItem = () => new Map(arrivals.map((each) => [keyOfItem(each.key), each])).values();
  let [id, isPaused, turn] = [undefined, false, Promise.resolve()];
  let lastArrivalAt = Date.now();

  const acts = {
    stop: worker.stop,
    async kill() {
      await worker.kill();
      for (const { url } of lastOfEachItem()) atKill.add(url);
    },
    async pause() {
      await write('pause');
    },
  };
  answer = async ({ url, headers }) => {
    lastArrivalAt = Date.now();
    const { kind, afterMs } = planned.get(arrivals.length) ?? {};
    arrivals.push({ url, key: headers['idempotency-key'], isRefused: kind === 'fail' });
    if (isPaused) sentWhilePaused.push(url);
    if (kind === 'fail') return new Response('No', { status: 502 });
    if (!kind) return answerTo(url);
    const acted = turn.then(() => sleep(afterMs ?? 0)).then(acts[kind]);
    turn = acted.then(async () => {
      if (kind !== 'pause' || (await readRun(db, id)).status !== 'PAUSED') return;
      while (await isFamilySending(db, id)) await sleep(2);
      isPaused = true;
      await worker.idle();
      isPaused = false;
      await write('resume');
    });
    // An earlier pause may be waiting for this very answer.
    if (afterMs === null) await Promise.race([acted, sleep(50)]);
    return answerTo(url);
  };

  id = await queueRun(db, worker.engine, document, { input, live: true, project });
  while (Date.now() - lastArrivalAt < PATIENCE_MS) {
    const last = turn;
    const run = await readRun(db, id);
    if (run.status === 'SUCCEEDED') {
      await Promise.all([turn, worker.idle()]);
      return { outputs: outputsOf(run), arrivals, atKill, sentWhilePaused, id };
    }
    // At once, so that it may meet called runs that are still stopping.
    if (run.status === 'FAILED') {
      expect(run.failure.message).toContain('502');
      await last;
      id = await retryRun(db, worker.engine, id);
    } else await sleep(5);
  }
  const { rows } = await db.$client.query(
    `select depth, runs.status, asleep, node_name, steps.status as step, in_flight
     from runs left join steps on run_id = id and steps.ended_at is null where runs.ended_at is null`,
  );
  throw new Error(`It is stuck: ${JSON.stringify(rows)}`);
}

test('through failures, pauses, stops and kills, every effect happens once, but for those in flight at a kill', async () => {
  await fc.assert(
    fc.asyncProperty(
      workflows,
      fc.integer({ min: 1, max: 4 }),
      disturbances,
      async (steps, count, planned) => {
        const document = await documentOf(steps);
        const input = Array.from({ length: count }, (_, index) => ({ trail: `item${index}` }));
        const calm = await carryOut(document, input);
        const urls = calm.arrivals.map(({ url }) => url).sort();
        expect(new Set(urls).size).toBe(urls.length);

        const byRequest = new Map(planned.map((each) => [Math.floor((each.at * urls.length) / 100), each]));
        const { outputs, arrivals, atKill, sentWhilePaused } = await carryOut(document, input, byRequest);
        const done = arrivals.filter(({ isRefused }) => !isRefused).map(({ url }) => url);
        const repeated = done.filter((url, index) => done.indexOf(url) < index);
        expect([...new Set(done)].sort()).toEqual(urls);
        expect(repeated.filter((url) => !atKill.has(url))).toEqual([]);
        expect(new Set(arrivals.map(({ url, key }) => `${url} ${key}`)).size).toBe(urls.length);
        expect(outputs).toEqual(calm.outputs);
        expect([...sentWhilePaused, ...logged]).toEqual([]);

        const { rows } = await db.$client.query('select id, status from runs where ended_at is null');
        expect(rows).toEqual([]);
        const marked = await db.$client.query(
          `select coalesce(key_stem, run_id || '-' || number) || '-' || (mark ->> 'first') as key
         from steps, json_array_elements(repeats) mark`,
        );
        const keys = repeated.map((url) => keyOfItem(arrivals.find((each) => each.url === url).key));
        // A kill repeats no more items of a step than may be in flight at once.
        const kills = [...byRequest.values()].filter(({ kind }) => kind === 'kill').length;
        const repeatedIn = (step) => keys.filter((key) => key.startsWith(`${step}-`)).length;
        for (const key of keys)
          expect(repeatedIn(key.replace(/-\d+$/, ''))).toBeLessThanOrEqual(kills * widestOf(steps));
        expect(marked.rows.map(({ key }) => key)).toEqual(expect.arrayContaining(keys));
      },
    ),
    seeded,
  );
}, 600_000);
