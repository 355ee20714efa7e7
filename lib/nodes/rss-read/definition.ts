import { defineNode } from '@/lib/node-kit/define-node';
import { urlFaults, urlValuesField } from '@/lib/node-kit/url-values';
import { describeFeed, feedFields, feedHost } from './fields';

export default defineNode({
  type: 'rss_read',
  title: 'Read Feed',
  description: 'Gives an item for each entry of an RSS, Atom or JSON feed.',
  gives:
    'An item for each entry: {id, title, link, published, updated, author, text, content, categories, image, enclosures, feed}.',
  category: 'network',
  keywords: ['rss read', 'atom', 'rdf', 'news', 'blog', 'podcast'],
  icon: 'Newspaper',
  order: 75,
  fields: { ...feedFields, urlValues: { ...urlValuesField, rare: true } },
  effect: () => 'read',
  itemsAtOnce: () => 16,
  summary: (params) => describeFeed(params) || 'No feed yet',
  reaches: feedHost,
  check: urlFaults,
});
