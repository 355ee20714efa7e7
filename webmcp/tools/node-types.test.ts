import { expect, test } from 'vitest';
import { catalogue } from '@/lib/catalogue/catalogue';
import { definitions } from '@/lib/catalogue/generated/definitions';
import { createCatalogue, toEntry } from '@/lib/node-kit/catalogue';
import { sampleNode } from '@/lib/node-kit/testing/sample-node';
import { fitAnswer } from '../fit';
import { withFields } from '../result';
import { listAll, listMatches } from './node-lists';
import { nodeTypes } from './node-types';

test("every node's parameters reach an agent whole, and only a row too long for a result is spread", async () => {
  const spread = new Set();
  for (const { type } of catalogue.entries) {
    for (let offset = 0; offset !== undefined; ) {
      const { data } = fitAnswer(await nodeTypes.runOn({ type, offset }, {}, {}));
      expect(JSON.stringify(data), type).not.toMatch(/…"/);
      if (data.params.some(({ name }) => name.includes('.'))) spread.add(type);
      offset = data.nextOffset;
    }
  }
  expect([...spread]).toEqual(['ai_agent', 'app_trigger']);
});

const inBuilder = (answer) => fitAnswer(withFields({ autosaves: false }, answer));
const ask = async (input) => inBuilder(await nodeTypes.runOn(input, {}, {}));
const idOf = ({ type, operation }) => (operation ? `${type}.${operation}` : type);

test.each([
  ['webhook respond code set', ['path*', 'respond_node', 'json(json*', '$input.all()', 'headers, body}']],
  [
    'http_request if set code',
    ['url*', 'json(jsonBody*)', 'conditions*: [{left*, operator: equals|', '"true"'],
  ],
  ['split_out summarize sort limit', ['field*', 'groupBy', 'sum_total', 'ascending|descending', 'count: 1']],
  ['schedule slack', ["days(at: '09:00')", 'cron(cron', 'channel*', 'connection* (the person sets it)']],
])('one result has what an edit needs for %s', async (set, parts) => {
  const result = await ask({ types: set.split(' ') });
  expect(result).not.toHaveProperty('truncated');
  for (const part of parts) expect(JSON.stringify(result)).toContain(part);
});

test('minor parameters come when there is room, and rare ones never', async () => {
  const paramsIn = async (...types) => (await ask({ types })).data.types[0].params;
  expect(await paramsIn('http_request')).toContain('page(pageParam*');
  expect(await paramsIn('http_request')).not.toContain('anyCertificate');
  expect(await paramsIn('http_request', 'if', 'set', 'code')).not.toContain('paging');
});

test('an operation comes with only its own parameters and output', async () => {
  const [row] = (await ask({ types: ['slack.list_messages'] })).data.types;
  expect(row).toMatchObject({
    type: 'slack',
    operation: 'list_messages',
    gives: expect.stringContaining('ts,'),
  });
  expect(row.params).toContain('limit: 0');
  expect(row.params).not.toContain('format');
  expect((await ask({ type: 'slack.list_messages' })).data.gives).toBe(row.gives);
});

test('a wrong type or operation is refused, with the right ones', async () => {
  await expect(ask({ types: ['set', 'splitInBatches'] })).rejects.toThrow(/'splitInBatches'. Nearest: loop/);
  await expect(ask({ types: ['slack.post'] })).rejects.toThrow(/Operations: send_message/);
  await expect(ask({ types: ['set'], type: 'if' })).rejects.toMatchObject({ code: 'INVALID_INPUT' });
});

test('no type or operation is cut short in brief', async () => {
  for (const { type, operations } of catalogue.entries)
    for (const id of [type, ...operations.map(({ value }) => `${type}.${value}`)])
      expect(await ask({ types: [id] }), id).not.toHaveProperty('truncated');
});

const services = Array.from({ length: 60 }, (_, number) =>
  sampleNode({
    type: `vendor${number}`,
    title: `Vendor${number}`,
    description: 'Sends messages, and works with customers, orders, rows and files.',
    category: 'service',
    fields: {
      operation: {
        kind: 'select',
        label: 'Operation',
        options: {
          send_message: 'Send a message',
          list_orders: 'List orders',
          create_customer: 'Create a customer',
          create_webhook: 'Create a webhook',
          append: 'Add rows',
        },
      },
    },
  }),
);
const crowded = createCatalogue([...services, ...definitions]);

test.each([
  ['send a slack message', 'slack.send_message'],
  ['Please post the messages to Slack', 'slack.send_message'],
  ['sum by customer', 'summarize'],
  ['group orders by customer', 'summarize'],
  ['webhook respond code set', 'code respond set webhook'],
  ['webhook trigger, respond to webhook', 'respond webhook'],
  ['n8n split in batches', 'loop'],
  ['n8n-nodes-base.splitInBatches', 'loop'],
  ['adding rows to google sheets', 'google_sheets.append'],
  ['emails', 'send_email'],
  ['stop and error', 'stop_and_error'],
  ['split out summarize sort limit', 'limit sort split_out summarize'],
  [
    'every morning list github issues, then send them by telegram',
    'github.list_issues schedule telegram.send_message',
  ],
])('%j gives %s first, with parameters, among sixty more services too', async (query, expected) => {
  const ids = expected.split(' ');
  for (const within of [catalogue, crowded]) {
    const first = inBuilder(await listMatches(within, query)).data.types.slice(0, ids.length);
    expect(first.map(idOf).sort()).toEqual(ids);
    for (const row of first)
      expect(Object.keys(row)).toEqual(expect.arrayContaining(['title', 'params', 'gives']));
  }
});

test('an empty result says what was searched, and what to try', async () => {
  expect((await ask({ query: 'zzyzx' })).data).toMatchObject({
    types: [],
    note: expect.stringMatching(/'zzyzx' in the names.*http_request/),
  });
});

test('a search loads only its best hits, and still lists them offline', async () => {
  const fetched = [];
  const offline = createCatalogue([], {
    entries: [...services, ...definitions].map(toEntry),
    async fetch({ type }) {
      fetched.push(type);
      throw new Error('Offline');
    },
  });
  const { data } = inBuilder(await listMatches(offline, 'send a slack message'));
  expect(fetched).toEqual(['slack']);
  expect(data.types[0]).toMatchObject({ type: 'slack', operation: 'send_message' });
  expect(data.note).toContain('could not be loaded');
});

test('with no query, the first result names every type, or says how many did not fit', async () => {
  const types = catalogue.entries.map(({ type }) => type);
  expect((await ask({})).data.ids.split(' ').sort()).toEqual(types.toSorted());

  const many = createCatalogue([
    ...services.map((each) => ({ ...each, type: `long_${each.type}` })),
    ...definitions,
  ]);
  const { ids, note } = inBuilder(listAll(many)).data;
  expect(note).toContain(`${many.entries.length - ids.split(' ').length} more services`);
  expect(ids).toContain('summarize');
});
