import { quote } from '@/lib/base/text';
import type { NodeDefinition } from './define-node';
import { type Option, optionsOf } from './fields';

const IN_ENTRY = [
  'type',
  'title',
  'description',
  'category',
  'keywords',
  'inputs',
  'outputs',
  'inert',
  'waitsFor',
  'callsWorkflows',
  'responds',
] as const;
type Fact = (typeof IN_ENTRY)[number];

/** What is known of a node type without its definition: enough to search for it, and to list it and its steps. */
export interface NodeEntry extends Pick<NodeDefinition, Fact> {
  operations: readonly Option[];
}

/** The node types that a workflow may use. */
export interface Catalogue {
  /** Those that run, in the order that they are listed in. The lookups also know the inert ones. */
  readonly entries: readonly NodeEntry[];
  entryOf(type: string): NodeEntry | undefined;
  isTrigger(node: { type: string }): boolean;
  /** Undefined only for a type that is unknown. One that is known, and not loaded yet, throws. */
  definitionOf(type: string): NodeDefinition | undefined;
  /** Gets the definitions of these nodes ready. Unknown types are passed over. */
  load(nodes: readonly { type: string }[]): Promise<void>;
}

export function toEntry(definition: NodeDefinition): NodeEntry {
  const facts = Object.fromEntries(IN_ENTRY.map((key) => [key, definition[key]])) as Pick<NodeEntry, Fact>;
  return { ...facts, operations: optionsOf(definition.fields.operation) };
}

/** Definitions that are still to be fetched. */
interface Later {
  entries: readonly NodeEntry[];
  fetch(entry: NodeEntry): Promise<NodeDefinition>;
}

export function createCatalogue(definitions: readonly NodeDefinition[], later?: Later): Catalogue {
  const loaded = new Map(definitions.map((definition) => [definition.type, definition]));
  const entries = new Map(
    [...(later?.entries ?? []), ...definitions.map(toEntry)].map((entry) => [entry.type, entry]),
  );
  return {
    entries: [...entries.values()].filter(({ inert }) => !inert),
    entryOf: (type) => entries.get(type),
    isTrigger: ({ type }) => entries.get(type)?.category === 'trigger',
    definitionOf(type) {
      const definition = loaded.get(type);
      if (definition || !entries.has(type)) return definition;
      throw new Error(`The definition of ${quote(type)} is not loaded. Await catalogue.load() first.`);
    },
    async load(nodes) {
      const missing = new Set(nodes.flatMap(({ type }) => (!loaded.has(type) && entries.get(type)) || []));
      if (!later) return;
      await Promise.all([...missing].map(async (entry) => loaded.set(entry.type, await later.fetch(entry))));
    },
  };
}
