import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { Agent } from 'undici';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { exchange } from './exchange';

let answer, url;
const server = createServer((request, response) => answer(request, response));
const agent = new Agent();
beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = new URL(`http://127.0.0.1:${server.address().port}/`);
});
afterAll(() => server.close().closeAllConnections());

test.each([
  ['gzip', gzipSync('Zoë'), 'Zoë'],
  ['GZIP', gzipSync('Zoë').subarray(0, -8), 'Zoë'],
  ['gzip', '', ''],
  ['deflate', deflateSync('Zoë'), 'Zoë'],
  ['deflate', deflateRawSync('Zoë'), 'Zoë'],
  ['deflate', '', ''],
  ['gzip, br', brotliCompressSync(gzipSync('Zoë')), 'Zoë'],
  ['br', brotliCompressSync('Zoë'), 'Zoë'],
  ['identity', 'Zoë', 'Zoë'],
])('a body packed as %s is unpacked (%#)', async (encoding, bytes, content) => {
  answer = (_, response) => response.setHeader('content-encoding', encoding).end(bytes);
  expect(await text((await exchange(agent, url, {})).body)).toBe(content);
});

test('a packed body that breaks off is a failure, and not a shorter body', async () => {
  answer = (_, response) => {
    response.writeHead(200, { 'content-encoding': 'gzip' });
    response.write(gzipSync('Zoë').subarray(0, -8), () => response.destroy());
  };
  await expect(exchange(agent, url, {}).then(({ body }) => text(body))).rejects.toThrow('other side closed');
});

test('headers keep their bytes and their repeats', async () => {
  const bytes = Buffer.from('Zoë 東').toString('latin1');
  const name = `attachment; filename="${bytes}"`;
  answer = (_, response) =>
    response
      .writeHead(200, { 'set-cookie': ['a=1', 'b=2'], 'x-name': bytes, 'content-disposition': name })
      .end();
  const { headers } = await exchange(agent, url, {});
  expect(headers.getSetCookie()).toEqual(['a=1', 'b=2']);
  expect([headers.get('x-name'), headers.get('content-disposition')]).toEqual([bytes, name]);
});

test('the host and the length are those of the request, whatever the headers say', async () => {
  answer = async (request, response) => response.end(`${request.headers.host} ${await text(request)}`);
  const headers = { host: 'inside.test', 'content-length': '1' };
  const { body } = await exchange(agent, url, { method: 'GET', headers, body: 'Zoë' });
  expect(await text(body)).toBe(`${url.host} Zoë`);
});

test('an abort ends the wait for a connection', async () => {
  const silent = new Agent({ connect() {} });
  await expect(exchange(silent, url, { signal: AbortSignal.timeout(10) })).rejects.toThrow('timeout');
});
