import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decide, deliver, routesOf, startSchedule } from './scheduler';

const LIMIT = 60;
const seeded = { seed: 20_261_225, numRuns: 400 };

const node = fc.constantFrom(...'abcdef');
const connection = fc.record({
  from: node,
  output: fc.constantFrom('true', 'false'),
  to: node,
  input: fc.constant('main'),
});
const graph = fc.uniqueArray(connection, { maxLength: 12, selector: (edge) => JSON.stringify(edge) });
/** The item counts that each step gives, by its number. */
const counts = fc.array(fc.record({ true: fc.nat(2), false: fc.nat(1) }), {
  minLength: LIMIT,
  maxLength: LIMIT,
});

function schedule(connections, countsOf, between = (state) => state) {
  const routes = routesOf(connections);
  const tasks = [];
  let next = decide(startSchedule('a'), LIMIT);
  while (next.kind === 'run') {
    const { task, step } = next;
    tasks.push(task);
    const state = deliver(between(next.schedule), routes, {
      step,
      nodeId: task.nodeId,
      counts: countsOf[step],
    });
    next = decide(between(state), LIMIT);
  }
  return { tasks, end: next.kind };
}

/** The specification, written as plain recursion. */
function depthFirst(connections, countsOf) {
  const tasks = [];
  const visit = (task) => {
    if (tasks.length === LIMIT) return false;
    const step = tasks.push(task) - 1;
    return connections
      .filter(({ from, output }) => from === task.nodeId && countsOf[step][output] > 0)
      .every(({ to, output }) => visit({ nodeId: to, inputs: { main: { step, output } } }));
  };
  return { tasks, end: visit({ nodeId: 'a', inputs: {} }) ? 'done' : 'too-many-steps' };
}

test('any graph runs depth-first in the order of its connections, up to the step limit', () => {
  fc.assert(
    fc.property(graph, counts, (connections, countsOf) => {
      expect(schedule(connections, countsOf)).toEqual(depthFirst(connections, countsOf));
    }),
    seeded,
  );
});

test('the state survives JSON between any two steps, and is never changed in place', () => {
  const throughJson = (state) => {
    const copy = JSON.parse(JSON.stringify(state));
    return Object.freeze({ ...copy, due: Object.freeze(copy.due) });
  };
  fc.assert(
    fc.property(graph, counts, (connections, countsOf) => {
      expect(schedule(connections, countsOf, throughJson)).toEqual(schedule(connections, countsOf));
    }),
    seeded,
  );
});

test('a run that ends has delivered each non-empty batch along each connection once', () => {
  fc.assert(
    fc.property(graph, counts, (connections, countsOf) => {
      const { tasks, end } = schedule(connections, countsOf);
      fc.pre(end === 'done');
      const sent = tasks.flatMap(({ nodeId }, step) =>
        connections
          .filter(({ from, output }) => from === nodeId && countsOf[step][output] > 0)
          .map(({ output, to }) => `${step} ${output} ${to}`),
      );
      const received = tasks
        .slice(1)
        .map(({ nodeId, inputs: { main } }) => `${main.step} ${main.output} ${nodeId}`);
      expect(received.sort()).toEqual(sent.sort());
    }),
    seeded,
  );
});
