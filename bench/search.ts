// Times the search inside workflows and the search of runs for a value: whole GraphQL requests, without HTTP.

import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import pg from 'pg';
import { z } from 'zod';
import { startTestApp } from '@/graphql/testing/app';
import { BUSY_WORKFLOW, seedWorkspace } from './tools/seed';

const { values } = parseArgs({
  options: { runs: { type: 'string', default: '100000' }, workflows: { type: 'string', default: '5000' } },
});
const count = z.coerce.number().int().min(10);
const size = z.object({ runs: count, workflows: count }).parse(values);

// By its address, since the build scripts have no types.
await (await import(new URL('../scripts/bundle.js', import.meta.url).href)).bundleWorkers();
const app = await startTestApp();
const api = await app.signUp();
const db = new pg.Client(app.databaseUrl);
await db.connect();
await seedWorkspace(db, size);
// Each gets the busy workflow's 20 nodes, with texts of its own.
await db.query(
  `update versions set document = replace(replace(large.text, '/orders', '/' || workflow_id), '+ 1', '+ ' || substr(workflow_id, 2))::json
   from (select document::text as text from versions where workflow_id = $1 and number = 2) large
   where workflow_id ~ '^w\\d+$'`,
  [BUSY_WORKFLOW],
);
await db.query('vacuum (analyze) versions');
await api('mutation { createSecret(name: "KEY", value: "throwaway7value", hosts: []) { id } }');

/** Meanwhile another connection asks for nothing, over and over, to see how long it is kept waiting. */
async function time(name: string, work: () => Promise<object>): Promise<object> {
  let [isOver, longestWait] = [false, 0];
  const bystander = (async () => {
    while (!isOver) {
      const asked = performance.now();
      await db.query('select 1');
      longestWait = Math.max(longestWait, performance.now() - asked);
      await sleep(10);
    }
  })();
  const start = performance.now();
  const outcome = await work();
  const ms = Math.round(performance.now() - start);
  isOver = true;
  await bystander;
  return { name, ms, 'longest wait': Math.round(longestWait), ...outcome };
}

async function uses(text: string): Promise<object> {
  const { workflows } = await api(`{ workflows(uses: "${text}") { total items { matches { excerpt } } } }`);
  return { found: workflows.total };
}

async function contains(text: string): Promise<object> {
  const sum = { found: 0, searched: 0, requests: 0 };
  for (let offset: number | null = 0; offset !== null && sum.found === 0; sum.requests++) {
    const page: { matches: unknown[]; searched: number; nextOffset: number | null } = (
      await api(
        `{ searchRuns(contains: "${text}", offset: ${offset}, limit: 25) { matches { excerpt } searched nextOffset } }`,
      )
    ).searchRuns;
    sum.found += page.matches.length;
    sum.searched += page.searched;
    offset = page.nextOffset;
  }
  return sum;
}

console.table([
  await time('uses, the first time', () => uses('example.test/w77')),
  await time('uses, again', () => uses('example.test/w78')),
  await time('uses, in every workflow', () => uses('api.example.test')),
  await time('contains, common', () => contains('7')),
  await time('contains, absent', () => contains('no such value')),
]);
console.log(
  `${size.workflows} workflows, ${size.runs} runs, embedded database, load ${loadavg()[0]?.toFixed(1)}`,
);
await db.end();
await app.stop();
process.exit();
