import { expect, test } from 'vitest';
import { runNode } from '@/lib/engine/testing/run-in-memory';

async function compute(date, params = {}) {
  const { items, error } = await runNode('date_time', { date: '{{ $json.at }}', ...params }, [
    date === undefined ? {} : { at: date },
  ]);
  return error?.message ?? items[0].date;
}

test.each([
  ['2024-01-31T09:30:00Z', { operation: 'add', unit: 'months' }, '2024-02-29T09:30:00.000Z'],
  ['2025-03-30T12:00', { operation: 'subtract', timeZone: 'Europe/Berlin' }, '2025-03-29T12:00:00.000+01:00'],
  ['2024-05-01T10:00+02:00', {}, '2024-05-01T10:00:00.000+02:00'],
  ['2024-05-01T10:00Z', { timeZone: 'Asia/Tokyo', format: 'dd.MM.yyyy HH:mm' }, '01.05.2024 19:00'],
  ['2024-05-01 10:00:00', { format: 'd MMMM', locale: 'de' }, '1 Mai'],
  ['Wed, 01 May 2024 10:00:00 GMT', { format: 'X' }, '1714557600'],
  [1714557600, {}, '2024-05-01T10:00:00.000Z'],
  ['1714557600000', {}, '2024-05-01T10:00:00.000Z'],
  ['01/02/2024', { inputFormat: 'dd/MM/yyyy' }, '2024-02-01T00:00:00.000Z'],
  ['2024-05-15', { operation: 'round', unit: 'months' }, '2024-05-01T00:00:00.000Z'],
  ['2024-05-15', { operation: 'round', unit: 'months', roundTo: 'end' }, '2024-05-31T23:59:59.999Z'],
  ['2024-05-15', { operation: 'round', unit: 'quarters', roundTo: 'next' }, '2024-07-01T00:00:00.000Z'],
  ['2024-12-30', { operation: 'part', part: 'week' }, 1],
  [
    '2023-12-15',
    { operation: 'difference', endDate: '2024-12-15T06:00', units: 'days, hour' },
    { days: 366, hours: 6 },
  ],
  [null, {}, null],
])('%j with %j is %j', async (date, params, result) => {
  expect(await compute(date, params)).toEqual(result);
});

test("the current time is the step's start", async () => {
  const { items, last } = await runNode('date_time', { operation: 'now' });
  expect(items).toEqual([{ date: last.startedAt.toISOString() }]);
});

test.each([
  ['01/02/2024', {}, /^Date, item 1: Cannot read the text '01\/02\/2024' as a date\..*'Input format'/],
  [undefined, {}, /^Date, item 1: It is missing/],
  ['2024-01-01', { timeZone: 'Berlin' }, /^Time zone, item 1: 'Berlin' is not a time zone/],
  ['2024-01-01', { locale: 'en_GB' }, /^Language, item 1/],
  ['2024-01-01', { operation: 'add', unit: 'years', amount: 1e9 }, /^Amount, item 1/],
  ['2024-01-01', { operation: 'difference', endDate: '2025', units: 'moons' }, /^Units, item 1: 'moons'/],
])('%j with %j is refused', async (date, params, message) => {
  expect(await compute(date, params)).toMatch(message);
});
