// Looks for a value in what is stored of a run. A packed step has only what it changed, so a value is found where it first appears.
import { isJsonObject, type Json, parseJson } from '@/lib/base/json';
import { isSecretDataName, isSecretName, withoutNamedSecrets } from '@/lib/node-kit/secrets/names';
import { concealerOf, type VaultMask } from '@/lib/platform/vault/vault-mask';
import type { PackedItem } from '@/lib/workflow/data/pack-step';
import { Phrase } from '../phrase';

const TEXTS_MASKED_AT_ONCE = 200;

export interface FoundValue {
  /** Its dotted name in the item. */
  field: string;
  excerpt: string;
}

/** Takes the JSON of a list of items, or of such lists by port. */
export type ValueFinder = (stored: string) => Promise<FoundValue | undefined>;

export function valueFinder(wanted: string, vault: VaultMask): ValueFinder {
  const phrase = new Phrase(wanted);
  const asStored = new Phrase(JSON.stringify(wanted).slice(1, -1));
  const conceal = concealerOf(vault);

  return async (stored) => {
    // Masked first, so that a right guess at a part of a secret takes no longer than a wrong one.
    if (!asStored.isIn(vault.all.mask(stored))) return undefined;
    const fieldOf = new Map<string, string>();
    const items = Object.values(parseJson(stored) as object).flat() as Partial<PackedItem>[];
    for (const { json, set, files = {} } of items) {
      const note = (text: string, path: string[]) => {
        if (phrase.isIn(text) && !fieldOf.has(text)) fieldOf.set(text, path.join('.'));
      };
      visitValues(json ?? set ?? null, [], note);
      for (const [key, { name }] of Object.entries(files)) note(name, ['$files', key]);
    }
    // The shortest is the likeliest to be the very value.
    const texts = [...fieldOf.keys()].sort((a, b) => a.length - b.length);
    for (let first = 0; first < texts.length; first += TEXTS_MASKED_AT_ONCE) {
      const some = texts.slice(first, first + TEXTS_MASKED_AT_ONCE);
      for (const [index, masked] of (await conceal(some)).entries()) {
        const excerpt = phrase.excerptOf(String(withoutNamedSecrets(masked)));
        if (excerpt !== undefined) return { field: fieldOf.get(some[index] ?? '') ?? '', excerpt };
      }
    }
    return undefined;
  };
}

/** Passes over what its name gives away as a secret. `path` is used again after each call. */
function visitValues(value: Json, path: string[], visit: (text: string, path: string[]) => void): void {
  if (value === null) return;
  if (typeof value !== 'object') {
    visit(String(value), path);
    return;
  }
  const isSecretRow = isJsonObject(value) && typeof value.name === 'string' && isSecretName(value.name);
  for (const [key, child] of Object.entries(value)) {
    if (isSecretDataName(key) || (isSecretRow && key === 'value')) continue;
    path.push(key);
    visitValues(child, path, visit);
    path.pop();
  }
}
