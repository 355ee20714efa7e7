import type { JsonObject } from '@/lib/base/json';
import { plural } from '@/lib/base/text';
import { defineNode, MAIN_PORT } from '@/lib/node-kit/define-node';
import { isTemplate } from '@/lib/node-kit/expressions/template';

export const LONGEST_WAIT_SECONDS = 366 * 24 * 60 * 60;
export const TIMEOUT_PORT = 'timeout';

const hasTimeLimit = ({ operation, timeLimitSeconds }: JsonObject) =>
  operation === 'callback' && Number(timeLimitSeconds) !== 0;

export default defineNode({
  type: 'wait',
  version: 2,
  upgrades: {
    2: (params) => ({
      ...params,
      ifDatesDiffer: 'latest',
      ifSecondsDiffer: params.operation === 'callback' ? 'first' : 'longest',
    }),
  },
  title: 'Wait',
  description:
    'Holds the items for a while, until a date, or until a callback. A restart does not lose the wait.',
  gives: {
    duration: 'Each item unchanged.',
    date: 'Each item unchanged.',
    callback: 'What was posted to $resumeUrl. Past the time limit, its input on timeout.',
  },
  category: 'flow',
  keywords: ['delay', 'sleep', 'pause', 'timer', 'until', 'resume'],
  icon: 'Timer',
  order: 190,
  ports: (params) => (hasTimeLimit(params) ? { outputs: [MAIN_PORT, TIMEOUT_PORT] } : {}),
  waitsFor: 'event',
  fields: {
    operation: {
      kind: 'select',
      label: 'Wait',
      options: { duration: 'For a while', date: 'Until a date', callback: 'Until a callback' },
    },
    seconds: {
      kind: 'number',
      label: 'Seconds',
      required: true,
      default: 5,
      min: 0,
      max: LONGEST_WAIT_SECONDS,
      showWhen: { operation: ['duration'] },
    },
    date: {
      kind: 'text',
      label: 'Date and time',
      required: true,
      placeholder: '2027-01-31T09:00:00+01:00',
      help: 'ISO 8601, with its year, month and day. A past time passes at once.',
      showWhen: { operation: ['date'] },
    },
    timeZone: {
      kind: 'text',
      label: 'Time zone',
      required: true,
      default: 'UTC',
      help: 'For a time with no offset. An IANA name, such as Europe/Berlin.',
      showWhen: { operation: ['date'] },
    },
    ifDatesDiffer: {
      kind: 'select',
      minor: true,
      label: "If the items' dates differ",
      help: 'The batch goes on together.',
      options: { fail: 'Fail the step', latest: 'Wait for the latest', first: "Use the first item's" },
      showWhen: { operation: ['date'] },
    },
    timeLimitSeconds: {
      kind: 'number',
      label: 'Time limit in seconds',
      default: 0,
      min: 0,
      max: LONGEST_WAIT_SECONDS,
      help: 'An earlier node sends out {{ $resumeUrl }}, and a POST to it becomes the item. Past the limit (0 is none) the input goes to timeout.',
      showWhen: { operation: ['callback'] },
    },
    ifSecondsDiffer: {
      kind: 'select',
      minor: true,
      label: "If the items' times differ",
      options: { longest: 'Wait for the longest', first: "Use the first item's" },
      showWhen: { operation: ['duration', 'callback'] },
    },
  },
  awaitsCallback: ({ operation }) => operation === 'callback',
  effect: ({ operation }) => (operation === 'callback' ? 'read' : 'none'),
  summary({ operation, seconds, date }) {
    if (operation === 'callback') return 'Until a callback';
    if (operation === 'date') return `Until ${isTemplate(date) ? 'a computed time' : date || 'a date'}`;
    return isTemplate(seconds) ? 'For a computed time' : plural(Number(seconds), 'second');
  },
});
