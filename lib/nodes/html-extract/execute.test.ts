import { expect, test } from 'vitest';
import { runNode } from '@/lib/engine/testing/run-in-memory';

const page = `<h1> Tea &amp;\n cake</h1><table><tr><td><a href="/a">One</a><td><a href="/b">Two</a></table>
<div id="note"><p>Save <b>20%</b></p><p>today</p><script>x()</script><i class="ad">Buy</i></div><input value="7">`;
const extract = (values) => runNode('html_extract', { text: '{{ $json.page }}', values }, [{ page }]);

test('selectors pick text, attributes, HTML and values', async () => {
  const { items } = await extract([
    { name: 'page.title', selector: 'h1' },
    { name: 'links', selector: 'tbody a', take: 'attribute', attribute: 'href', all: true },
    { name: 'note', selector: '#note', skip: '.ad' },
    { name: 'html', selector: '#note p', take: 'html' },
    { name: 'value', selector: 'input', take: 'value' },
    { name: 'none', selector: 'h2' },
  ]);
  expect(items).toEqual([
    {
      page: { title: 'Tea & cake' },
      links: ['/a', '/b'],
      note: 'Save 20% today',
      html: 'Save <b>20%</b>',
      value: '7',
      none: null,
    },
  ]);
});

test('a bad selector names its row', async () => {
  const { error } = await extract([{ name: 'a', selector: 'a[href' }]);
  expect(error).toMatchObject({
    param: 'values.0.selector',
    message: expect.stringMatching(/^Value 1, item 1: 'a\[href' is not a CSS selector/),
  });
});
