import type { DateTime } from 'luxon';
import type { JsonObject } from '@/lib/base/json';
import { plural } from '@/lib/base/text';
import type { ParamFault } from '@/lib/node-kit/check-params';
import { defineTrigger } from '@/lib/node-kit/define-trigger';
import { readCron, timetableOf } from './timetable';

export default defineTrigger({
  type: 'schedule',
  title: 'Schedule',
  description: 'Starts the workflow at an interval or by a cron expression.',
  gives: 'One item: {scheduledFor, timeZone, missed}.',
  keywords: [
    'cron',
    'timer',
    'interval',
    'daily',
    'hourly',
    'every',
    'recurring',
    'schedule trigger',
    'weekly',
    'every morning',
    'every day',
    'every hour',
    'every minute',
  ],
  icon: 'CalendarClock',
  order: 30,
  fields: {
    mode: {
      kind: 'select',
      label: 'Repeat',
      options: { interval: 'At an interval', cron: 'By a cron expression' },
    },
    every: {
      kind: 'number',
      label: 'Every',
      required: true,
      default: 1,
      min: 1,
      max: 10_000,
      showWhen: { mode: ['interval'] },
    },
    unit: {
      kind: 'select',
      label: 'Unit',
      default: 'hours',
      options: { seconds: 'Seconds', minutes: 'Minutes', hours: 'Hours', days: 'Days' },
      showWhen: { mode: ['interval'] },
    },
    at: {
      kind: 'text',
      label: 'Time of day',
      required: true,
      default: '09:00',
      showWhen: { mode: ['interval'], unit: ['days'] },
    },
    cron: {
      kind: 'text',
      label: 'Cron expression',
      required: true,
      default: '0 9 * * MON-FRI',
      help: 'Minute, hour, day of month, month, day of week. A sixth field in front gives seconds.',
      showWhen: { mode: ['cron'] },
    },
    timeZone: {
      kind: 'text',
      label: 'Time zone',
      required: true,
      default: 'UTC',
      help: 'An IANA name, such as Europe/Berlin or America/New_York.',
    },
    whenMissed: {
      kind: 'select',
      minor: true,
      label: 'If a time is missed',
      help: 'A time is missed when Flowgrid was not running for a minute after it.',
      options: { catch_up: 'Catch up once', skip: 'Skip it' },
    },
    whenRunning: {
      kind: 'select',
      minor: true,
      label: 'If the last run is still going',
      help: 'A run that waits for a person or a date holds nothing up.',
      options: { wait: 'Wait for it, then run once', overlap: 'Run beside it' },
    },
  },
  starts: (params) => ({
    by: 'clock',
    timetable: () => timetableOf(params),
    timeZone: String(params.timeZone).trim(),
    skipsMissed: params.whenMissed === 'skip',
    overlaps: params.whenRunning === 'overlap',
    item: (time, missed) => scheduleItem(params, time, missed),
  }),
  summary: describeSchedule,
  check: (params) => [scheduleFault(params) ?? []].flat(),
  sample: (params, now) => scheduleItem(params, now, 0),
});

/** Two schedules with the same words are due at the same times. */
function describeSchedule({ mode, cron, every, unit, at, timeZone }: JsonObject): string {
  if (mode === 'cron') return `Cron ${cron} (${timeZone})`;
  const noun = String(unit).slice(0, -1);
  const gap = `Every ${Number(every) === 1 ? noun : plural(Number(every) || 0, noun)}`;
  return unit === 'days' ? `${gap} at ${at} (${timeZone})` : gap;
}

function scheduleItem(params: JsonObject, time: DateTime, missed: number): JsonObject {
  const timeZone = String(params.timeZone).trim();
  return { scheduledFor: time.setZone(timeZone).toISO(), timeZone, missed };
}

function scheduleFault(params: JsonObject): ParamFault | undefined {
  const { mode, every, unit, at, timeZone } = params;
  if (!isTimeZone(String(timeZone).trim()))
    return { param: 'timeZone', message: 'Time zone must be an IANA name, such as Europe/Berlin, or UTC.' };
  if (mode === 'cron') return cronFault(params);
  if (!Number.isInteger(Number(every)))
    return { param: 'every', message: 'Every must be a whole number. For less, choose a smaller unit.' };
  if (unit === 'days' && !/^([01]?\d|2[0-3]):[0-5]\d$/.test(String(at).trim()))
    return { param: 'at', message: 'Write the time of day on the 24-hour clock, as in 09:00 or 17:30.' };
  return undefined;
}

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

function cronFault({ cron, timeZone }: JsonObject): ParamFault | undefined {
  try {
    if (readCron(String(cron).trim(), String(timeZone).trim()).nextRun()) return undefined;
    return { param: 'cron', message: 'This cron expression names no time in the future.' };
  } catch (error) {
    const reason = error instanceof Error ? error.message.replace(/^Cron\w+: |\.$/g, '') : 'unreadable';
    return { param: 'cron', message: `Cron expression: ${reason}.` };
  }
}
