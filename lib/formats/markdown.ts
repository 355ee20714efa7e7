import { Marked, type Token } from 'marked';
import { NodeHtmlMarkdown } from 'node-html-markdown';

/** A known scheme, or none: nothing before the first slash that is, or could decode to, a colon. */
const SAFE_ADDRESS = /^(?:(?:https?|mailto|tel):|[^:&/?#]*(?:[/?#]|$))/i;

export function markdownToHtml(
  markdown: string,
  options: { lineBreaks: boolean; allowHtml: boolean },
): string {
  const marked = new Marked({ breaks: options.lineBreaks });
  if (!options.allowHtml) {
    // With no tokens for tags, they are text, and are escaped as text is.
    marked.use({ tokenizer: { html: () => undefined, tag: () => undefined }, walkTokens: dropUnsafeAddress });
  }
  return marked.parse(markdown, { async: false }).trimEnd();
}

function dropUnsafeAddress(token: Token): void {
  if ((token.type === 'link' || token.type === 'image') && !SAFE_ADDRESS.test(token.href)) token.href = '';
}

export function htmlToMarkdown(html: string, bulletMarker: string): string {
  return NodeHtmlMarkdown.translate(html, { bulletMarker });
}
