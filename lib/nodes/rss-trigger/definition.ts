import { plural } from '@/lib/base/text';
import { defineTrigger, refuseExpressions } from '@/lib/node-kit/define-trigger';
import { urlFaults } from '@/lib/node-kit/url-values';
import { describeFeed, feedFields, feedHost } from '../rss-read/fields';

const { url, ...others } = feedFields;

export default defineTrigger({
  type: 'rss_trigger',
  title: 'Feed trigger',
  defaultName: 'New in feed',
  description: 'Starts the workflow when an RSS, Atom or JSON feed has new entries.',
  gives:
    'An item for each new entry: {id, title, link, published, updated, author, text, content, categories, image, enclosures, feed}.',
  keywords: ['rss feed trigger', 'rdf', 'news', 'blog', 'podcast', 'poll', 'watch'],
  icon: 'Rss',
  order: 35,
  fields: {
    url,
    everyMinutes: {
      kind: 'number',
      label: 'Minutes between checks',
      required: true,
      default: 15,
      min: 1,
      max: 1_440,
    },
    ...others,
  },
  starts: ({ url, everyMinutes }) => ({
    by: 'polling',
    everySeconds: Number(everyMinutes) * 60,
    source: String(url).trim(),
  }),
  summary: (params) =>
    params.url
      ? `${describeFeed(params)}, every ${plural(Number(params.everyMinutes) || 0, 'minute').replace(/^1 /, '')}`
      : 'When a feed has new entries',
  reaches: feedHost,
  check: (params) => [...refuseExpressions(params, ['url', 'everyMinutes']), ...urlFaults(params)],
});
