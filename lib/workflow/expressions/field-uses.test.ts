import { expect, test } from 'vitest';
import { shapeOf } from '../data/shape';
import { explainMissing, fieldUses } from './field-uses';

test.each([
  ['{{ $json.a.b }} and {{ $json["c d"][3].e }}', [{ path: ['a', 'b'] }, { path: ['c d', 0, 'e'] }]],
  [
    "{{ $('Fetch').item.json.id + $input.first().json.n }}",
    [{ nodeName: 'Fetch', path: ['id'] }, { path: ['n'] }],
  ],
  ['{{ $json.name.toUpperCase() }}', [{ path: ['name'] }]],
  ['{{ $json.a[key].b }}', [{ path: ['a'] }]],
  ['{{ $json.a.b?.c }}', [{ path: ['a'] }]],
  ['{{ $json.a ?? $json.b }}', [{ path: ['b'] }]],
  ['{{ $json.a ? 1 : 2 }} {{ $try(() => $json.b) }} {{ $json }} {{ other.json.c }}', []],
  ['{{ $json.a +', []],
])('%s reads %j', (template, uses) => {
  expect(fieldUses(template)).toEqual(uses);
});

const shape = shapeOf([{ headers: {}, body: { orders: [{ amount: 1 }], note: 'a' } }, { extra: 1 }]);

test.each([
  [
    ['body', 'orders', 0, 'amout'],
    'no field body.orders[0].amout. Nearest: body.orders[0].amount. Fields of body.orders[0]: amount.',
  ],
  [['orders'], 'no field orders. Nearest: body.orders. Fields: headers, body, extra.'],
  [['bodyNote'], 'no field bodyNote. Nearest: body.note. Fields: headers, body, extra.'],
  [['extra'], undefined],
  [['headers', 'anything'], undefined],
  [['body', 'orders', 'length'], undefined],
  [['body', 'note', 'length'], undefined],
])('of %j it says: %s', (path, words) => {
  expect(explainMissing(shape, path)).toBe(words);
});
