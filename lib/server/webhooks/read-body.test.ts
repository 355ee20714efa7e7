import { expect, test } from 'vitest';
import { parseBody } from './read-body';

const parse = (body, type?, more?) => parseBody(Buffer.from(body), { 'content-type': type, ...more });

test.each([
  ['application/cloudevents+json; charset=UTF-8', '{"id":9007199254740993}', { id: 9007199254740993n }],
  ['application/json', '\uFEFF[1]', [1]],
  ['application/json', '', {}],
  ['application/x-www-form-urlencoded', 'a=1&a=2&b=x+%C3%A9', { a: ['1', '2'], b: 'x é' }],
  ['text/plain; charset=iso-8859-1', [0xe9], 'é'],
  ['application/atom+xml', '<feed/>', '<feed/>'],
  [undefined, '{"kept": "as it came"}', '{"kept": "as it came"}'],
])('reads a body of type %s', async (type, sent, body) => {
  expect(await parse(sent, type)).toEqual({ body });
});

test.each([
  ['image/png', 'image/png'],
  [undefined, 'application/octet-stream'],
])('keeps bytes of type %s as a file', async (sent, type) => {
  expect((await parse([0xff, 0], sent)).files).toEqual({
    data: { name: 'data', type, size: 2, base64: '/wA=' },
  });
});

test('keeps the fields and every file of a multipart form', async () => {
  const form = new FormData();
  form.append('note', 'héllo');
  form.append('scan', new Blob([new Uint8Array([0xff, 0])], { type: 'image/png' }), 'one.png');
  form.append('scan', new Blob(['b'], { type: 'text/plain' }), 'two.txt');
  const message = new Response(form);
  expect(await parse(await message.arrayBuffer(), message.headers.get('content-type'))).toEqual({
    body: { note: 'héllo' },
    files: {
      scan: { name: 'one.png', type: 'image/png', size: 2, base64: '/wA=' },
      scan_2: { name: 'two.txt', type: 'text/plain', size: 1, base64: 'Yg==' },
    },
  });
});

test.each([
  ['{"a":', 'application/json', 400, 'JSON cannot be read'],
  ['['.repeat(100) + ']'.repeat(100), 'application/json', 400, '64 levels'],
  ['x', 'multipart/form-data; boundary=b', 400, 'multipart form cannot be read'],
  ['x', 'nonsense', 400, 'Content-Type cannot be read'],
  ['x', 'text/plain', 415, 'Content-Encoding', { 'content-encoding': 'gzip' }],
])('refuses bad body %#', async (body, type, status, words, more?) => {
  await expect(parse(body, type, more)).rejects.toMatchObject({
    status,
    message: expect.stringContaining(words),
  });
});
