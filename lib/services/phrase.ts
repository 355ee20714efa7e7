import { shorten } from '@/lib/base/text';
import { HIDDEN_VALUE } from '@/lib/node-kit/secrets/conceal';

const AROUND = { before: 24, after: 40 };

/** No phrase holds a NUL, so none matches a mask. */
const UNMATCHABLE = '\0'.repeat(HIDDEN_VALUE.length);

/** Text that someone looks for, in any case, with every character taken as it is. */
export class Phrase {
  readonly #length: number;
  readonly #pattern: RegExp;

  constructor(text: string) {
    this.#length = text.length;
    this.#pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
  }

  isIn(text: string): boolean {
    return this.#pattern.test(text);
  }

  /** Its first place in a masked text, on one line with what stands around it. */
  excerptOf(masked: string): string | undefined {
    const at = this.isIn(masked) ? masked.replaceAll(HIDDEN_VALUE, UNMATCHABLE).search(this.#pattern) : -1;
    if (at < 0) return undefined;
    const start = at > AROUND.before + 1 ? at - AROUND.before : 0;
    const rest = shorten(masked.slice(start), at - start + this.#length + AROUND.after);
    return (start > 0 ? `…${rest.replace(/^[\uDC00-\uDFFF]/, '')}` : rest).replace(/\s+/g, ' ').trim();
  }
}
