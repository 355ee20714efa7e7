import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { withRequestId } from './request-id';
import { RightOfWay } from './right-of-way';

const heavy = () => true;
const never = new Promise(() => {});

function record() {
  const events = [];
  const piece = (name) => async () => {
    events.push(`${name} begins`);
    await sleep(5);
    events.push(`${name} ends`);
  };
  return { events, piece };
}

test('heavy pieces go one at a time, and a request that came meanwhile goes between them', async () => {
  const way = new RightOfWay();
  const { events, piece } = record();
  way.note('earlier', Promise.resolve());
  async function first() {
    way.note(
      'page',
      sleep(20).then(() => events.push('page')),
    );
    await piece('first')();
  }
  await Promise.all([way.inTurn(heavy, first), way.inTurn(heavy, piece('second'))]);
  expect(events).toEqual(['first begins', 'first ends', 'page', 'second begins', 'second ends']);
});

test('light work does not wait, nor does heavy work with no request but its own about', () => {
  const way = new RightOfWay();
  const { events, piece } = record();
  way.note('own', never);
  withRequestId('own', () => way.inTurn(heavy, piece('heavy')));
  way.inTurn(() => false, piece('light'));
  expect(events).toEqual(['heavy begins', 'light begins']);
});

test('neither a request that never ends nor a piece that fails holds up the rest', async () => {
  const way = new RightOfWay();
  way.note('stream', never);
  const failing = way.inTurn(heavy, () => Promise.reject(new Error('No')));
  const next = way.inTurn(heavy, async () => 'done');
  await expect(failing).rejects.toThrow('No');
  expect(await next).toBe('done');
});
