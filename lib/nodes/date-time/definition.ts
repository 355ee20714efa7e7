import { forOperations, intoField, keepInputField } from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';
import { labelOf } from '@/lib/node-kit/fields';

const OPERATIONS = {
  format: 'Format a date',
  add: 'Add to a date',
  subtract: 'Subtract from a date',
  round: 'Round a date',
  difference: 'Time between dates',
  part: 'Take a part of a date',
  now: 'Current date and time',
} as const;

export const UNITS = {
  years: 'Years',
  quarters: 'Quarters',
  months: 'Months',
  weeks: 'Weeks',
  days: 'Days',
  hours: 'Hours',
  minutes: 'Minutes',
  seconds: 'Seconds',
  milliseconds: 'Milliseconds',
} as const;

const READS_A_DATE = ['format', 'add', 'subtract', 'round', 'difference', 'part'];
const GIVES_A_DATE = ['format', 'add', 'subtract', 'round', 'now'];

export default defineNode({
  type: 'date_time',
  title: 'Date & Time',
  description: 'Formats, shifts, rounds and compares dates.',
  gives:
    'Each item, with the result in date or a field that you name: text, a number for part, or {days, …} for difference.',
  category: 'data',
  keywords: ['timestamp', 'time zone', 'format', 'add', 'difference', 'now', 'date & time'],
  icon: 'CalendarDays',
  order: 280,
  fields: {
    operation: { kind: 'select', label: 'Operation', options: OPERATIONS },
    date: {
      kind: 'value',
      label: 'Date',
      required: true,
      placeholder: '{{ $json.createdAt }}',
      showWhen: { operation: READS_A_DATE },
    },
    ...forOperations(['difference'], {
      endDate: { kind: 'value', label: 'End date', required: true, placeholder: '{{ $now }}' },
      units: {
        kind: 'text',
        label: 'Units',
        required: true,
        default: 'days',
        help: 'One or more, such as: days, hours. The result has a field for each.',
      },
      asDuration: { kind: 'boolean', rare: true, label: 'Give it as ISO 8601 text, such as P2DT3H' },
    }),
    amount: {
      kind: 'number',
      label: 'Amount',
      default: 1,
      min: -1e12,
      max: 1e12,
      showWhen: { operation: ['add', 'subtract'] },
    },
    unit: {
      kind: 'select',
      label: 'Unit',
      default: 'days',
      options: UNITS,
      showWhen: { operation: ['add', 'subtract', 'round'] },
    },
    roundTo: {
      kind: 'select',
      label: 'Round to',
      options: {
        start: 'The start of the unit',
        end: 'The last moment of the unit',
        next: 'The start of the next one',
      },
      showWhen: { operation: ['round'] },
    },
    part: {
      kind: 'select',
      label: 'Part',
      options: {
        year: 'Year',
        quarter: 'Quarter',
        month: 'Month',
        week: 'ISO week',
        day: 'Day of the month',
        weekday: 'Day of the week (Monday is 1)',
        hour: 'Hour',
        minute: 'Minute',
        second: 'Second',
      },
      showWhen: { operation: ['part'] },
    },
    format: {
      kind: 'text',
      label: 'Output format',
      placeholder: 'dd.MM.yyyy HH:mm',
      help: "Luxon's tokens; X is Unix seconds. Left empty, ISO 8601.",
      showWhen: { operation: GIVES_A_DATE },
    },
    inputFormat: {
      kind: 'text',
      label: 'Input format',
      placeholder: 'dd/MM/yyyy',
      help: 'Needed unless the date is ISO 8601, SQL, RFC 2822 or a Unix time.',
      showWhen: { operation: READS_A_DATE },
    },
    tokens: {
      kind: 'select',
      rare: true,
      label: 'The formats are in',
      options: { luxon: "Luxon's tokens", moment: "Moment's tokens" },
    },
    guess: {
      kind: 'boolean',
      rare: true,
      label: 'Read other dates as JavaScript does',
      help: 'Such as April 9, 2024. They are taken to be in UTC, 01/02/2025 is in January, and any digits are a Unix time.',
      showWhen: { operation: READS_A_DATE },
    },
    inputZone: {
      kind: 'text',
      rare: true,
      label: 'Time zone of the input',
      help: 'For a date that has no offset. Left empty, the time zone below.',
      showWhen: { operation: READS_A_DATE },
    },
    timeZone: {
      kind: 'text',
      label: 'Time zone',
      placeholder: 'Europe/Berlin',
      help: 'Left empty, a date keeps its own offset, and one with none is UTC.',
    },
    locale: {
      kind: 'text',
      minor: true,
      label: 'Language',
      default: 'en-US',
      help: 'For the names of months and days.',
    },
    into: { ...intoField, default: 'date' },
    keepInput: keepInputField,
  },
  effect: () => 'none',
  summary: ({ operation, amount, unit }) => {
    if (operation === 'add') return `Add ${amount} ${unit}`;
    if (operation === 'subtract') return `Subtract ${amount} ${unit}`;
    return labelOf(OPERATIONS, operation) ?? '';
  },
});
