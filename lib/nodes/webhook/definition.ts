import ipaddr from 'ipaddr.js';
import type { JsonObject } from '@/lib/base/json';
import { REQUESTS_PER_MINUTE } from '@/lib/base/limits';
import { quote } from '@/lib/base/text';
import type { ParamFault } from '@/lib/node-kit/check-params';
import { type ByRequest, defineTrigger, refuseExpressions } from '@/lib/node-kit/define-trigger';
import { splitNames } from '@/lib/node-kit/field-path';
import { describeWebhook, pathFault, pathOf } from '@/lib/node-kit/webhook-paths';
import { headerFaults } from '../respond/headers';
import { answerFields } from './answer-fields';
import { METHODS, methodsOf, outputsOf } from './methods';

const FIXED_TEXTS = [
  'signatureHeader',
  'text',
  'resultName',
  'status',
  'headers',
  'timeoutSeconds',
  'allowedOrigins',
  'requestsPerMinute',
  'fileKey',
];

export default defineTrigger({
  type: 'webhook',
  title: 'Webhook',
  description: 'Starts the workflow when a request reaches its URL.',
  gives: 'One item: {method, path, params, query, headers, body}.',
  keywords: ['http', 'url', 'endpoint', 'api', 'event', 'form', 'receive'],
  icon: 'Webhook',
  order: 20,
  ports: (params) => ({ outputs: outputsOf(params) }),
  movedOutputs(before, after) {
    const [old, now] = [outputsOf(before), outputsOf(after)];
    const gone = old.filter((port) => !now.includes(port));
    const added = now.filter((port) => !old.includes(port));
    return new Map(gone.map((port, index) => [port, added[index] ?? null]));
  },
  fields: {
    method: {
      kind: 'select',
      minorOptions: ['SEVERAL'],
      label: 'Method',
      default: 'POST',
      options: [
        ...METHODS,
        { value: 'ANY', label: 'Any method' },
        { value: 'SEVERAL', label: 'Several, with an output each' },
      ],
    },
    methods: {
      kind: 'list',
      label: 'Methods',
      rowLabel: 'Method',
      required: true,
      fields: { method: { kind: 'select', label: 'Method', default: 'POST', options: METHODS } },
      showWhen: { method: ['SEVERAL'] },
    },
    path: {
      kind: 'text',
      label: 'Path',
      required: true,
      placeholder: 'orders/new',
      help: 'What follows /webhook/ in the URL. A part like :id matches any value.',
    },
    authentication: {
      kind: 'select',
      minor: true,
      label: 'Authentication',
      options: {
        none: 'None',
        header: 'Key or token',
        basic: 'User name and password',
        hmac: 'HMAC signature',
      },
    },
    keyConnection: {
      kind: 'connection',
      label: 'Connection with the key',
      required: true,
      accepts: ['api_key', 'bearer'],
      showWhen: { authentication: ['header', 'hmac'] },
    },
    basicConnection: {
      kind: 'connection',
      label: 'Connection with the password',
      required: true,
      accepts: ['basic'],
      showWhen: { authentication: ['basic'] },
    },
    signatureHeader: {
      kind: 'text',
      label: 'Signature header',
      required: true,
      default: 'X-Signature',
      help: 'Holds the HMAC of the body, in hex or base64. A prefix like sha256= is allowed.',
      showWhen: { authentication: ['hmac'] },
    },
    algorithm: {
      kind: 'select',
      label: 'Algorithm',
      options: { sha256: 'SHA-256', sha512: 'SHA-512', sha1: 'SHA-1' },
      showWhen: { authentication: ['hmac'] },
    },
    ...answerFields,
    allowedOrigins: {
      kind: 'text',
      minor: true,
      label: 'Allowed origins',
      placeholder: 'https://example.com',
      help: 'Sites whose scripts may call it and read the answer (CORS), with commas between, or *.',
    },
    allowedAddresses: {
      kind: 'text',
      minor: true,
      label: 'Allowed IP addresses',
      placeholder: '203.0.113.7, 10.0.0.0/8',
      help: 'Left empty, any may call.',
    },
    refuseBots: {
      kind: 'boolean',
      minor: true,
      label: 'Refuse bots',
      help: 'Link previews and crawlers, but also tools such as curl, by their User-Agent.',
    },
    requestsPerMinute: {
      kind: 'number',
      minor: true,
      label: 'Most requests a minute',
      required: true,
      default: REQUESTS_PER_MINUTE.webhook,
      min: 1,
      max: 1_000_000_000,
      help: 'Further ones get a 429. Those that fail authentication do not count.',
    },
    keepBody: {
      kind: 'select',
      minor: true,
      label: "The request's body",
      options: {
        read: 'Is read by its type',
        both: 'Is read, and also kept as a file',
        file: 'Is only kept as a file',
      },
    },
    fileKey: {
      kind: 'text',
      minor: true,
      label: 'Keep files under the key',
      placeholder: 'data',
      help: "A form's files get a number after it, from 0.",
    },
    likeN8n: {
      kind: 'boolean',
      minor: true,
      label: "Behave as n8n's node",
      help: 'XML and names like a[b] in the query become fields, a body such as CSV is a file, and text is answered as HTML.',
    },
  },
  starts: (params) => ({
    by: 'request',
    path: pathOf(params),
    methods: methodsOf(params),
    awaits: awaitedBy(params),
    isOpen: params.authentication === 'none',
    origins: String(params.allowedOrigins)
      .split(/[\s,]+/)
      .map((origin) => origin.replace(/\/$/, '')),
    mostPerMinute: Number(params.requestsPerMinute),
  }),
  summary: (params) =>
    pathOf(params)
      ? describeWebhook({ methods: methodsOf(params), path: pathOf(params) })
      : 'When a request arrives',
  check(params) {
    const message = pathFault(pathOf(params));
    return [
      ...(message ? [{ param: 'path', message }] : []),
      ...statusFaults(params),
      ...addressFaults(params),
      ...headerFaults(params.headers),
      ...refuseExpressions(params, FIXED_TEXTS),
    ];
  },
  sample: (params) => ({
    method: methodsOf(params).find((method) => method !== 'ANY') ?? 'POST',
    path: pathOf(params),
    params: {},
    query: {},
    headers: {},
    body: {},
  }),
});

function awaitedBy({ respond, timeoutSeconds }: JsonObject): ByRequest['awaits'] {
  if (respond === 'immediately') return undefined;
  return { what: respond === 'respond_node' ? respond : 'result', seconds: Number(timeoutSeconds) };
}

function statusFaults({ status }: JsonObject): ParamFault[] {
  const number = Number(status);
  const isUnfit = number > 0 && (number < 200 || !Number.isInteger(number));
  return isUnfit
    ? [{ param: 'status', message: 'Status must be 0, or a whole number from 200 to 599.' }]
    : [];
}

function addressFaults({ allowedAddresses }: JsonObject): ParamFault[] {
  return splitNames(String(allowedAddresses))
    .filter((entry) => !isAddressOrRange(entry))
    .map((entry) => ({
      param: 'allowedAddresses',
      message: `${quote(entry)} is not an IP address, or a range such as 10.0.0.0/8.`,
    }));
}

function isAddressOrRange(entry: string): boolean {
  const [address = '', bits] = entry.split('/');
  // The library would also read 10.1, and 010 as octal.
  const isPlain = ipaddr.IPv6.isValid(address) || ipaddr.IPv4.isValidFourPartDecimal(address);
  return isPlain && (bits === undefined || ipaddr.isValidCIDR(entry));
}
