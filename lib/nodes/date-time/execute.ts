import type { DateTime, DateTimeUnit } from 'luxon';
import { StepFailure } from '@/lib/engine/step-failure';
import { describeValue, toText } from '@/lib/expressions/values';
import type { Json } from '@/lib/json';
import { quote } from '@/lib/text';
import { MAIN_PORT } from '../define-node';
import type { Executor, ParamsOf } from '../executor';
import { splitNames } from '../field-path';
import { withResult } from '../runtime/field-names';
import { isBlank } from '../runtime/ordering';
import { dateTimeNode, UNITS } from './definition';

type Params = ParamsOf<typeof dateTimeNode>;
type Luxon = typeof import('luxon');

const MAX_DATE_LENGTH = 200;
/** As seconds this is the year 5138, and as milliseconds 1973. */
const FIRST_MILLISECONDS = 1e11;
/** Shorter runs of digits are ISO dates: 2024, 20240131. */
const UNIX_TIME = /^-?\d{9,13}(?:\.\d+)?$/;
/** Luxon would read a bare time as today's. */
const STARTS_WITH_YEAR = /^[+-]?\d{4}/;

export const executeDateTime: Executor<typeof dateTimeNode> = async (context) => {
  const luxon = await import('luxon');
  const paramsFor = await context.resolveParams();
  await context.forEachItem((json, index) => {
    const params = paramsFor(index);
    context.emit(MAIN_PORT, withResult(json, params, compute(luxon, params, context.scope.now)), index);
  });
};

function fail(path: keyof Params, reason: string): never {
  throw new StepFailure(reason, { param: { path, label: dateTimeNode.fields[path].label } });
}

function compute(luxon: Luxon, params: Params, now: Date): Json {
  const { operation, amount, unit, roundTo, part } = params;
  if (operation === 'now') return write(luxon.DateTime.fromJSDate(now, optionsOf(luxon, params)), params);
  const date = read(luxon, params, 'date');
  if (!date) return null;
  switch (operation) {
    case 'format':
      return write(date, params);
    case 'add':
      return write(date.plus({ [unit]: amount }), params);
    case 'subtract':
      return write(date.minus({ [unit]: amount }), params);
    case 'round': {
      const period = unit.slice(0, -1) as DateTimeUnit;
      if (roundTo === 'end') return write(date.endOf(period), params);
      return write((roundTo === 'next' ? date.plus({ [unit]: 1 }) : date).startOf(period), params);
    }
    case 'part':
      return date[part === 'week' ? 'weekNumber' : part];
    case 'difference': {
      const end = read(luxon, params, 'endDate');
      return end && { ...end.diff(date, unitsOf(params)).toObject() };
    }
  }
}

function unitsOf({ units }: Params): Params['unit'][] {
  const known = UNITS.map(({ value }) => value);
  return splitNames(units.toLowerCase()).map(
    (name) =>
      known.find((unit) => unit === name || unit === `${name}s`) ??
      fail('units', `${quote(name)} is not a unit. Use ${known.join(', ')}.`),
  );
}

/** Making Intl objects is slow, and a batch nearly always has one zone and one language. */
let checked = '';

function optionsOf(luxon: Luxon, params: Params): { zone: string; locale: string; setZone: boolean } {
  const [timeZone, locale] = [params.timeZone.trim(), params.locale.trim() || 'en-US'];
  const zone = timeZone || 'utc';
  if (checked !== `${zone} ${locale}`) {
    const { isValid, type } = luxon.Info.normalizeZone(zone);
    if (!isValid || type === 'system') {
      fail('timeZone', `${quote(zone)} is not a time zone. Use a name such as Europe/Berlin, or UTC+2.`);
    }
    try {
      Intl.getCanonicalLocales(locale);
    } catch {
      fail('locale', `${quote(locale)} is not a language tag. Use one such as en-GB or de.`);
    }
    checked = `${zone} ${locale}`;
  }
  return { zone, locale, setZone: timeZone === '' };
}

/** Null for a blank value, so that an optional date stays blank. */
function read(luxon: Luxon, params: Params, name: 'date' | 'endDate'): DateTime | null {
  const value = params[name];
  if (value === undefined) fail(name, "It is missing. Check the expression against this step's input.");
  if (isBlank(value)) return null;
  const date = parse(luxon, value, params);
  if (date?.isValid) return date;
  const fix = params.inputFormat
    ? `Check it against the input format ${quote(params.inputFormat)}.`
    : "Use ISO 8601, as in 2025-01-31T09:30, or describe it in 'Input format', as in dd/MM/yyyy.";
  return fail(name, `Cannot read ${describeValue(value)} as a date. ${fix}`);
}

function parse(luxon: Luxon, value: Json, params: Params): DateTime | undefined {
  const { fromFormat, fromMillis, fromISO, fromSQL, fromRFC2822, fromHTTP } = luxon.DateTime;
  const options = optionsOf(luxon, params);
  const text = toText(value).trim();
  if (typeof value === 'object' || text.length > MAX_DATE_LENGTH) return undefined;
  if (params.inputFormat === 'x') return fromMillis(Number(text), options);
  if (params.inputFormat === 'X') return fromMillis(Number(text) * 1000, options);
  if (params.inputFormat) {
    try {
      return fromFormat(text, params.inputFormat, options);
    } catch (error) {
      return fail('inputFormat', `${error instanceof Error ? error.message : error}. Take one of them out.`);
    }
  }
  if (typeof value === 'number' || UNIX_TIME.test(text)) {
    const time = Number(text);
    return fromMillis(Math.round(Math.abs(time) < FIRST_MILLISECONDS ? time * 1000 : time), options);
  }
  for (const reader of STARTS_WITH_YEAR.test(text) ? [fromISO, fromSQL] : [fromRFC2822, fromHTTP]) {
    const date = reader(text, options);
    if (date.isValid) return date;
  }
  return undefined;
}

function write(date: DateTime, { format }: Params): string | null {
  if (!date.isValid) fail('amount', 'The result is beyond the range of dates. Use a smaller amount.');
  return format ? date.toFormat(format) : date.toISO();
}
