import { expect, test } from 'vitest';
import { runNode } from '@/lib/engine/testing/run-in-memory';

const turn = async (text, params = {}) =>
  (await runNode('markdown', { text: '{{ $json.text }}', ...params }, [{ text }])).items[0].data;

test('Markdown becomes HTML', async () => {
  expect(await turn('# Hi\n\n**a** [b](https://example.com/?x=1) `<c>`')).toBe(
    '<h1>Hi</h1>\n<p><strong>a</strong> <a href="https://example.com/?x=1">b</a> <code>&lt;c&gt;</code></p>',
  );
  expect(await turn('a\nb', { lineBreaks: true })).toBe('<p>a<br>b</p>');
});

test('tags and script links in the text do nothing, unless they are allowed', async () => {
  const text =
    '<script>x()</script>\n\n<img src=x onerror=x()> [a](javascript:x()) [b](java&#115;cript:x()) <javascript:x()>';
  expect(await turn(text)).not.toMatch(/<script|<img|href="java/);
  expect(await turn('<u>a</u>', { allowHtml: true })).toBe('<p><u>a</u></p>');
});

test('HTML becomes Markdown', async () => {
  const html = '<h2>Menu</h2><ul><li><a href="/tea">Tea</a></li></ul><p>Only <b>today</b></p>';
  expect(await turn(html, { operation: 'from_html', bullet: '-' })).toBe(
    '## Menu\n\n- [Tea](/tea)\n\nOnly **today**',
  );
});
