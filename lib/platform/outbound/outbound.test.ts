import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { AddressGuard, isPublicAddress } from './address-guard';
import { createOutbound } from './outbound';

// Other addresses are only ever judged, with no socket. Whatever is dialled is this server.
const server = await startLoopbackServer(({ url }) => {
  const location = new URLSearchParams(url.slice(1)).get('to');
  return location ? new Response(null, { status: 302, headers: { location } }) : new Response('reached');
});
afterAll(() => server.close());
beforeEach(() => void server.requests.splice(0));

const at = (host, query = '') => new URL(`http://${host}:${new URL(server.url).port}/${query}`);
const toLoopback = async () => [{ address: '127.0.0.1', family: 4 }];

test('tells public addresses from the rest', () => {
  const closed = `0.0.0.0 127.8.9.1 10.0.0.1 172.31.0.1 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1 224.0.0.1
    255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::ffff:7f00:1 ::7f00:1 64:ff9b::a00:1
    2002:a00:1:: 2001::1`;
  const open = '93.184.215.14 172.32.0.1 2606:2800::1 ::ffff:93.184.215.14 64:ff9b::5db8:d70e';
  expect(closed.split(/\s+/).filter(isPublicAddress)).toEqual([]);
  expect(open.split(' ').filter(isPublicAddress)).toEqual(open.split(' '));
});

test('a name passes only if all its addresses are public, each time it is looked up', async () => {
  const found = [{ address: '93.184.215.14', family: 4 }];
  const lookup = promisify(new AddressGuard([], async () => found).lookup);
  expect(await lookup('api.test', { all: true })).toEqual(found);
  found.push({ address: 'fd00::1', family: 6 });
  await expect(lookup('api.test', { all: true })).rejects.toThrow('refuses to call api.test');
});

test.each(['127.0.0.1', '2130706433', '[::ffff:127.0.0.1]', 'inside.test'])('refuses %s', async (host) => {
  await expect(createOutbound([], toLoopback)(at(host), {})).rejects.toThrow(
    /adds .+ to FLOWGRID_ALLOW_HOSTS/,
  );
  expect(server.requests).toEqual([]);
});

test.each(['127.0.0.1', 'inside.test'])(
  'a listed host is reached, but not its redirect to %s',
  async (host) => {
    const outbound = createOutbound(['listed.test'], toLoopback);
    expect(await text((await outbound(at('LISTED.test'), {})).body)).toBe('reached');
    await expect(outbound(at('listed.test', `?to=${at(host)}`), {})).rejects.toThrow(
      `refuses to call ${host}`,
    );
    expect(server.requests).toHaveLength(2);
  },
);
