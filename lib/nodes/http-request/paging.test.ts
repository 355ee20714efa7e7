import { expect, test } from 'vitest';
import { signedOutbound } from '@/lib/connections/signed-outbound';
import { outbound } from '@/lib/testing/loopback-outbound';
import { call, inTurn, redirect, serve } from './testing/call';

const [a, b, c] = [{ id: 'a' }, { id: 'b' }, { id: 'c' }];
const linked = (body, link) => Response.json(body, { headers: { link } });

test.each([
  [
    { paging: 'page', pageParam: 'p', path: '/?p=9&q=a%20b' },
    [[a, b], [c], []],
    ['/?q=a%20b&p=1', '/?q=a%20b&p=2', '/?q=a%20b&p=3'],
  ],
  [
    { paging: 'offset', pageParam: 'skip', itemsPath: 'result.rows' },
    [{ result: { rows: [a, b] } }, { result: { rows: [c] } }, { result: { rows: null } }],
    ['/?skip=0', '/?skip=2', '/?skip=3'],
  ],
  [
    { paging: 'cursor', pageParam: 'after', nextPath: 'meta.next', itemsPath: 'rows' },
    [
      { rows: [a, b], meta: { next: 'x&y' } },
      { rows: [], meta: { next: 0 } },
      { rows: [c], meta: { next: '' } },
    ],
    ['/', '/?after=x%26y', '/?after=0'],
  ],
  [
    {
      paging: 'cursor',
      pageParam: 'after',
      nextPath: 'data.-1.id',
      hasMorePath: 'has_more',
      itemsPath: 'data',
    },
    [
      { data: [a, b], has_more: true },
      { data: [c], has_more: false },
    ],
    ['/', '/?after=b'],
  ],
  [
    {
      paging: 'next_url',
      nextPath: '@odata.nextLink',
      itemsPath: 'value',
      query: [{ name: 'top', value: '2' }],
    },
    [{ value: [a, b], '@odata.nextLink': '/more?top=2&at=2' }, { value: [c] }],
    ['/?top=2', '/more?top=2&at=2'],
  ],
  [
    { paging: 'link_header' },
    [linked([a, b], '</?ids=1,9>; rel="last", </?ids=1,2>; rel="next"'), linked([c], '</>; rel="first"')],
    ['/', '/?ids=1,2'],
  ],
])('paging by %j', async (params, answers, urls) => {
  const { items, requests } = await call(inTurn(...answers), params);
  expect([items, requests.map(({ url }) => url)]).toEqual([[a, b, c], urls]);
});

test.each([
  [{ bodyType: 'json', jsonBody: '{"at":{"size":1}}' }, (page) => `{"at":{"size":1,"page":${page}}}`],
  [{ bodyType: 'form' }, (page) => `at.page=${page}`],
])(
  'the page number advances in the body %j, and each page of each item has its own key',
  async (body, sent) => {
    const params = {
      method: 'POST',
      paging: 'page',
      pageParam: 'at.page',
      pageParamIn: 'body',
      firstPage: 0,
      ...body,
    };
    const { items, requests } = await call(
      inTurn([a], [], [b], new Response(null, { status: 204 })),
      params,
      [{}, {}],
    );
    expect(items).toEqual([a, b]);
    expect(requests.map(({ body, headers }) => [body, headers['idempotency-key']])).toEqual([
      [sent(0), 'run-1-0'],
      [sent(1), 'run-1-0-p2'],
      [sent(0), 'run-1-1'],
      [sent(1), 'run-1-1-p2'],
    ]);
  },
);

test.each([
  ['never ends', ({ url }) => Response.json([{ url }]), 3, 'stopped at the limit of 3 pages'],
  ['ignores the parameter', () => Response.json([a]), 1, 'the same as the page before'],
])('a list that %s is cut off, and the log says so', async (_name, handler, count, line) => {
  const { items, last } = await call(handler, { paging: 'page', pageParam: 'page', maxPages: 3 });
  expect([items.length, last.logs]).toEqual([count, [expect.stringContaining(line)]]);
});

test.each([
  [{ paging: 'page', pageParam: 'page' }, 'Name the field that holds the items'],
  [{ itemsPath: 'results' }, "no field 'results'. Its fields: rows."],
])('an answer that does not fit %j says what to change', async (params, message) => {
  expect((await call(inTurn({ rows: [a] }), params)).error.message).toContain(message);
});

/** Runs with a connection that may go to the server of the first request alone. */
function withConnection() {
  const connect = async (_name, mask) => {
    let signed;
    return (url, init) => {
      const connection = { type: 'bearer', hosts: [url.origin], values: { token: 'open-sesame' } };
      signed ??= signedOutbound(connection, { outbound, mask });
      return signed(url, init);
    };
  };
  return { environment: { vars: {}, connect } };
}

test.each([
  [{}, {}, 'not where the first one was'],
  [{ connection: 'Shop' }, withConnection(), 'The connection may not be sent'],
])('with %j, a next page at another origin is not fetched', async (params, overrides, message) => {
  const other = await serve();
  const answers = inTurn(linked([a], `<${other.url}>; rel=next`));
  const { error } = await call(answers, { paging: 'link_header', ...params }, [{}], overrides);
  expect([error.message, other.requests]).toEqual([expect.stringContaining(message), []]);
});

test('redirects can be turned off with a connection too', async () => {
  const params = { connection: 'Shop', followRedirects: false, fullResponse: true };
  expect((await call(() => redirect('/'), params, [{}], withConnection())).items).toMatchObject([
    { statusCode: 302 },
  ]);
});
