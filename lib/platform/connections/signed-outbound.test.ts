import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { connectionType } from '@/lib/catalogue/connection-types';
import { Mask } from '@/lib/platform/vault/mask';
import { signedOutbound } from './signed-outbound';

/** Follows a chain of redirects with no socket, since HTTPS cannot be had on loopback. Gives each request. */
async function follow(hosts, [first, ...locations], status = 302) {
  const sent = [];
  async function outbound(_url, { method, headers, body }) {
    sent.push({ method, body, key: headers.get('x-key') });
    const location = locations.shift();
    return {
      status: location ? status : 200,
      headers: new Headers(location && { location }),
      body: Readable.from([]),
    };
  }
  const connection = {
    definition: connectionType('api_key'),
    hosts,
    values: { in: 'header', name: 'X-Key', key: 'hush' },
  };
  await signedOutbound(connection, { outbound, mask: new Mask() })(new URL(first), {
    method: 'POST',
    body: 'b',
  });
  return sent;
}
const keysOf = (sent) => sent.map(({ key }) => key);

test('a redirect from HTTPS to HTTP drops the credential, even where HTTP is allowed', async () => {
  expect(keysOf(await follow(['http://a.test'], ['https://a.test', '/next', 'http://a.test']))).toEqual([
    'hush',
    'hush',
    null,
  ]);
});

test('a request that has left the hosts is not signed when it comes back', async () => {
  expect(keysOf(await follow(['a.test'], ['https://a.test', 'https://b.test', 'https://a.test']))).toEqual([
    'hush',
    null,
    null,
  ]);
});

test.each([
  [303, { method: 'GET', body: undefined }],
  [307, { method: 'POST', body: 'b' }],
])('after %i a POST is %j', async (status, request) => {
  expect((await follow(['a.test'], ['https://a.test', '/next'], status))[1]).toMatchObject(request);
});

test('endless redirects stop', async () => {
  await expect(follow(['a.test'], Array(30).fill('https://a.test'))).rejects.toThrow('more than 20 times');
});
