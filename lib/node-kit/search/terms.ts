// The words of a query or a name, in a form in which "Sending messages" equals "send a message".

const FILLERS = new Set(
  `a an the this that these those some any all it its them their i me my we our you your
  is are be do does can should want need how what which please and or then also as at by for
  from in into of on onto per to via with using use n8n node nodes base step`.split(/\s+/),
);

/** Verbs that services use for the same operation. */
const ALIKE = [
  'send post notify tell write',
  'get read fetch find list search lookup look load download',
  'create add new open insert append save write log',
  'update change edit modify',
  'delete remove',
].map(termsOf);

const GENERAL = new Set([
  ...ALIKE.flat(),
  ...termsOf('trigger workflow call request input output result time out'),
]);

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function termsOf(text: string): string[] {
  const words = wordsOf(text.replace(/['’]s\b/g, ''));
  return [...new Set(words.filter((word) => !FILLERS.has(word)).map(stem))];
}

/** Alone, it does not name a node, though it is in a name: "send" is not yet Send Email. */
export function isGeneral(term: string): boolean {
  return GENERAL.has(term);
}

export function areAlike(one: string, other: string): boolean {
  return ALIKE.some((verbs) => verbs.includes(one) && verbs.includes(other));
}

/** The result need not be a word, only the same for a word's usual forms. */
export function stem(word: string): string {
  if (word === 'news') return word;
  return word
    .replace(/(?<=..)ies$/, 'y')
    .replace(/(?<=..[^su])s$/, '')
    .replace(/(?<=...)(ing|ed)$/, '')
    .replace(/(?<=...)e$/, '')
    .replace(/(?<=..)(.)\1$/, '$1')
    .replace(/(?<=...)is$/, 'iz');
}
