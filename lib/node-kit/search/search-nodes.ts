// Ranks nodes and their operations for a query in a person's words. It reads only the catalogue's index.

import type { NodeEntry } from '../catalogue';
import type { Option } from '../fields';
import { areAlike, isGeneral, stem, termsOf, wordsOf } from './terms';

export interface Hit {
  entry: NodeEntry;
  /** Set when the query speaks of one of the node's operations. */
  operation?: Option;
}

export interface Found {
  /** One for each need that the query names. */
  best: Hit[];
  /** The runners-up, best first. */
  others: Hit[];
}

const WEIGHTS = { name: 3, keyword: 2, operation: 2, description: 0.8 };
/** What a term is worth when it only begins a word, or is a verb of like meaning. */
const INEXACT = 0.6;
/** For a query that is one keyword or operation, or is all in one name. */
const EXACT = 1.5;
/** A runner-up has at least this share of the best score. */
const CLOSE = 0.4;
/** Further words are not read, so that a pasted page costs no more than a sentence. */
const MAX_QUERY_LENGTH = 500;
const BETWEEN_NEEDS = /[,;+>→\n]|\b(?:and|then)\b/i;

interface Phrase {
  kind: keyof typeof WEIGHTS;
  terms: string[];
  /** As n8n's type ids spell it: splitInBatches. */
  joined: string;
}

interface Indexed {
  entry: NodeEntry;
  phrases: Phrase[];
  operations: { operation: Option; phrases: Phrase[] }[];
}

/** How well some phrases answer one term. */
interface Match {
  worth: number;
  kind?: Phrase['kind'];
  /** The query holds a word of the node's name, or all of a keyword or an operation. */
  isSure?: boolean;
}

interface Scored extends Hit {
  score: number;
  isExact: boolean;
  isSure: boolean;
  /** The terms that it accounts for. */
  answers: string[];
}

export function searchNodes(entries: readonly NodeEntry[], text: string): Found {
  const query = text.slice(0, MAX_QUERY_LENGTH);
  const index = entries.map(indexOf);
  const terms = termsOf(query);
  const ranked = rank(index, terms);
  const close = ranked.filter(({ score }) => score >= (ranked[0]?.score ?? 0) * CLOSE);
  const begun = titlesBegun(entries, query);
  const needs = ranked[0]?.isExact ? [terms] : query.split(BETWEEN_NEEDS).map(termsOf);
  const sure = begun.length > 0 ? begun.slice(0, 1) : needs.flatMap((need) => cover(index, need));
  const best = distinct(sure.length > 0 ? sure : ranked.slice(0, 1));
  return { best, others: distinct([...best, ...begun, ...close]).slice(best.length) };
}

/** Someone who types a title gets it at each letter, whatever else those letters could mean. */
function titlesBegun(entries: readonly NodeEntry[], query: string): Hit[] {
  const typed = wordsOf(query).join(' ');
  const titleOf = ({ title }: NodeEntry) => wordsOf(title).join(' ');
  return entries
    .filter((entry) => typed !== '' && titleOf(entry).startsWith(typed))
    .sort((a, b) => Number(titleOf(b) === typed) - Number(titleOf(a) === typed))
    .map((entry) => ({ entry }));
}

/** The best hit, then the best for the terms that it leaves, and so on. */
function cover(index: Indexed[], terms: string[]): Scored[] {
  const hit = rank(index, terms).find(({ isSure }) => isSure);
  if (!hit) return [];
  // In "respond to webhook", Respond accounts for both words, but Webhook is named too.
  const namesAnother = (term: string) =>
    index.some(
      ({ entry, phrases }) =>
        entry !== hit.entry && phrases.some(({ kind, joined }) => kind === 'name' && joined === term),
    );
  const left = terms.filter((term) => !hit.answers.includes(term) || namesAnother(term));
  return left.length < terms.length ? [hit, ...cover(index, left)] : [hit];
}

/** A node that is listed already is not listed again without an operation. */
function distinct(hits: Hit[]): Hit[] {
  const kept: Hit[] = [];
  for (const { entry, operation } of hits) {
    const isListed = kept.some((hit) => hit.entry === entry && (!operation || hit.operation === operation));
    if (!isListed) kept.push({ entry, operation });
  }
  return kept;
}

function rank(index: Indexed[], terms: string[]): Scored[] {
  const nodes = index.map(({ entry, phrases, operations }) => ({
    entry,
    phrases,
    matches: matchAll(phrases, terms),
    operations: operations
      .map((each) => ({ ...each, matches: matchAll(each.phrases, terms) }))
      .filter(({ matches }) => matches.some(({ worth }) => worth > 0)),
  }));
  // A term that many nodes have, such as "list", says little about which one is meant.
  const rarity = terms.map((_, at) => {
    const having = nodes.filter((node) =>
      [node, ...node.operations].some(({ matches }) => matches[at]?.worth),
    );
    return 1 / (1 + Math.log(having.length || 1) / 3);
  });

  function scored(hit: Hit, phrases: Phrase[], ...sources: Match[][]): Scored {
    const byTerm = terms.map((_, at) => sources.flatMap((matches) => matches[at] ?? []));
    const total = byTerm.reduce((sum, matches, at) => {
      const [most = 0, next = 0] = matches.map(({ worth }) => worth).sort((a, b) => b - a);
      return sum + (most + next / 4) * (rarity[at] ?? 0);
    }, 0);
    const isExact = phrases.some((phrase) => phrase.kind !== 'description' && isWhole(phrase, terms));
    return {
      ...hit,
      score: isExact ? total * EXACT : total,
      isExact,
      isSure: sources.flat().some(({ isSure }) => isSure),
      answers: terms.filter((_, at) => byTerm[at]?.some(({ kind }) => kind && kind !== 'description')),
    };
  }

  return nodes
    .flatMap(({ entry, phrases, matches, operations }) => [
      scored({ entry }, phrases, matches),
      ...operations.map((each) => {
        // "Pull request" is one of GitHub's keywords, but the operation that has those words says more.
        const own = each.matches.every(({ worth }) => worth > 0)
          ? [...each.phrases, ...phrases]
          : each.phrases;
        return scored({ entry, operation: each.operation }, own, matches, each.matches);
      }),
    ])
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
}

function isWhole(phrase: Phrase, terms: string[]): boolean {
  if (phrase.kind === 'name' && terms.every((term) => phrase.terms.includes(term))) return true;
  return phrase.terms.join() === terms.join() || phrase.joined === terms.join();
}

/** For each term, its best match. One counts for more when the query has the rest of its phrase too. */
function matchAll(phrases: Phrase[], terms: string[]): Match[] {
  const best: Match[] = terms.map(() => ({ worth: 0 }));
  for (const phrase of phrases) {
    const { kind, joined } = phrase;
    const fits = terms.map((term) =>
      term === joined ? 1 : Math.max(0, ...phrase.terms.map((own) => likeness(term, own, kind))),
    );
    const held = phrase.terms.filter((own) => terms.includes(own)).length;
    const share = terms.includes(joined) ? 1 : held / phrase.terms.length;
    for (const [at, fit] of fits.entries()) {
      const worth = (WEIGHTS[kind] * fit * (1 + share)) / 2;
      const isNamed = kind === 'name' && !isGeneral(terms[at] ?? '');
      const isSure = fit === 1 && (isNamed || (kind !== 'description' && share === 1));
      if (worth > (best[at]?.worth ?? 0)) best[at] = { worth, kind, isSure: isSure || best[at]?.isSure };
    }
  }
  return best;
}

function likeness(term: string, own: string, kind: Phrase['kind']): number {
  if (term === own) return 1;
  const isBegun = own.startsWith(term) && (kind === 'name' || term.length > 2);
  return isBegun || (kind === 'operation' && areAlike(term, own)) ? INEXACT : 0;
}

const indexed = new WeakMap<NodeEntry, Indexed>();

function indexOf(entry: NodeEntry): Indexed {
  const known = indexed.get(entry);
  if (known) return known;
  const names = phrasesOf('name', [entry.type, entry.title]);
  const made = {
    entry,
    phrases: [
      ...names,
      ...phrasesOf('keyword', entry.keywords),
      ...phrasesOf('description', [entry.description]),
    ],
    operations: entry.operations.map((operation) => ({
      operation,
      // "Set" asks for the node, and not for "Set from JSON".
      phrases: phrasesOf('operation', [operation.value, operation.label], termsOf(entry.title)),
    })),
  };
  indexed.set(entry, made);
  return made;
}

function phrasesOf(kind: Phrase['kind'], texts: readonly string[], without: string[] = []): Phrase[] {
  return texts
    .map((text) => ({
      kind,
      terms: termsOf(text).filter((term) => !without.includes(term)),
      joined: stem(wordsOf(text).join('')),
    }))
    .filter(({ terms }) => terms.length > 0);
}
