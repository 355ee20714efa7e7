import { codeNode } from './code/definition';
import type { NodeDefinition } from './define-node';
import { failureTriggerNode } from './failure-trigger/definition';
import { httpRequestNode } from './http-request/definition';
import { ifNode } from './if/definition';
import { manualTriggerNode } from './manual-trigger/definition';
import { respondNode } from './respond/definition';
import { scheduleNode } from './schedule/definition';
import { setNode } from './set/definition';
import { waitNode } from './wait/definition';
import { webhookNode } from './webhook/definition';

const definitions = [
  manualTriggerNode,
  webhookNode,
  scheduleNode,
  failureTriggerNode,
  httpRequestNode,
  respondNode,
  setNode,
  ifNode,
  codeNode,
  waitNode,
] as const;

export type KnownDefinition = (typeof definitions)[number];
export type NodeType = KnownDefinition['type'];

export const catalogue: readonly NodeDefinition[] = definitions;

const byType = new Map(catalogue.map((definition) => [definition.type, definition]));

export function findDefinition(type: string): NodeDefinition | undefined {
  return byType.get(type);
}

export function isTrigger(node: { type: string }): boolean {
  return findDefinition(node.type)?.category === 'trigger';
}

/** Nodes that match every word, those that match by title first. */
export function searchCatalogue(query: string): NodeDefinition[] {
  const words = query.toLowerCase().split(/\s+/);
  const matches = (...texts: string[]) => words.every((word) => texts.join(' ').toLowerCase().includes(word));
  return catalogue
    .filter(({ type, title, description, keywords }) => matches(type, title, description, ...keywords))
    .sort((a, b) => Number(matches(b.title)) - Number(matches(a.title)));
}
