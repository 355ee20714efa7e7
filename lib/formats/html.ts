import { type Cheerio, type CheerioAPI, load } from 'cheerio';
import type { Json } from '@/lib/json';
import { quote } from '@/lib/text';
import { FormatError } from './format-error';

const UNSEEN = 'script, style, template, noscript';
const BLOCKS = 'p, div, br, li, dt, dd, tr, td, th, h1, h2, h3, h4, h5, h6, section, article, blockquote';

export interface Extraction {
  selector: string;
  take: 'text' | 'html' | 'attribute' | 'value';
  attribute: string;
  skip: string;
  all: boolean;
}

type Selection = ReturnType<ReturnType<CheerioAPI['root']>['find']>;

/** One value for each extraction. With no match it is null, or an empty list. */
export function extractFromHtml(html: string, extractions: Extraction[], tidy: boolean): Json[] {
  const $ = load(html);
  return extractions.map((extraction, row) => {
    const find = (
      within: Cheerio<Selection[number] | ReturnType<CheerioAPI['root']>[number]>,
      part: 'selector' | 'skip',
    ) => {
      try {
        return within.find(extraction[part]);
      } catch (error) {
        if (!(error instanceof Error) || error instanceof RangeError) throw error;
        const reason = `${quote(extraction[part])} is not a CSS selector (${error.message.trim()}).`;
        throw new FormatError(`${reason} Write one such as a.title or #price.`, {
          path: `values.${row}.${part}`,
          label: `Value ${row + 1}`,
        });
      }
    };

    function read(element: Selection): Json {
      if (extraction.take === 'html') return element.html();
      if (extraction.take === 'attribute')
        return element.attr(extraction.attribute.trim().toLowerCase()) ?? null;
      if (extraction.take === 'value') return element.val() ?? null;
      const copy = element.clone();
      copy.find(UNSEEN).remove();
      if (extraction.skip.trim()) find(copy, 'skip').remove();
      if (!tidy) return copy.text();
      // Neighbouring blocks would otherwise run together into one word.
      copy.find(BLOCKS).before(' ').after(' ');
      return copy.text().replace(/\s+/g, ' ').trim();
    }

    const matches = find($.root(), 'selector');
    if (extraction.all) return matches.toArray().map((element) => read($(element)));
    return matches.length > 0 ? read(matches.first()) : null;
  });
}
