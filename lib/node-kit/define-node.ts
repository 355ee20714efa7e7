import type { icons } from 'lucide-react';
import type { DateTime } from 'luxon';
import { AppError } from '@/lib/base/errors';
import type { JsonObject } from '@/lib/base/json';
import { quote } from '@/lib/base/text';
import type { Starts } from './define-trigger';
import { defaultOf, type Fields, labelOf, optionValues } from './fields';
import type { NodeFault, WorkflowView } from './workflow-view';

/** `none` stays in memory, `read` looks at an outside system, `write` may change one. */
export type NodeEffect = 'none' | 'read' | 'write';

export const MAIN_PORT = 'main';

/** The scheduler gathers the inputs of a `merge`, and runs a `loop` again after each round. */
export type NodeRole = 'merge' | 'loop';

/** The ports of a node whose role is `loop`. A round begins at `loop` and ends at `next`. */
export const LOOP_OUTPUT = 'loop';
export const NEXT_INPUT = 'next';
export const DONE_OUTPUT = 'done';

/** The catalogue's groups, in the order that they are shown. */
export const CATEGORIES = {
  network: 'Network',
  ai: 'AI',
  service: 'Services',
  data: 'Data',
  flow: 'Flow',
  list: 'Lists',
  format: 'Files and formats',
  app: 'Apps',
  trigger: 'Triggers',
} as const;

export interface Ports {
  inputs: readonly string[];
  outputs: readonly string[];
}

/** Functions here get a node's stored parameters, with defaults filled in and expressions unresolved. */
export interface NodeDefinition<Type extends string = string, F extends Fields = Fields> {
  type: Type;
  /** Raised when stored parameters would otherwise change their meaning. */
  version: number;
  /**
   * For each version after the first: rewrites the parameters of the one before, as they
   * were stored, so that they keep their meaning.
   */
  upgrades?: Readonly<Record<number, (params: JsonObject) => JsonObject>>;
  title: string;
  /** The name that a new node gets, when it is not the title. */
  defaultName?: string;
  description: string;
  /** What its output items hold, by their real field names. Where that differs, a text for each operation. */
  gives: string | Readonly<Record<string, string>>;
  category: keyof typeof CATEGORIES;
  /** Other words that people search the catalogue with, such as its names in n8n. */
  keywords: readonly string[];
  /** The name of one of Lucide's icons. */
  icon: keyof typeof icons;
  /** Its place in lists of nodes, lowest first. Those without one follow, by title. */
  order?: number;
  /** It never runs, and so has no executor. */
  inert?: true;
  inputs: readonly string[];
  outputs: readonly string[];
  /** Ports that follow the parameters, in place of those above. */
  ports?(params: JsonObject): Partial<Ports>;
  /** The output whose items are no part of a run's result. */
  discards?: string;
  role?: NodeRole;
  /** It puts what it reads into an approval or another run, where a password would lie readable. So it is given none. */
  storesWhatItReads?: true;
  /** Whether it calls `waits.forCallback`. The nodes before it can then read its address as `$resumeUrl`. */
  awaitsCallback?(params: JsonObject): boolean;
  /** Its time goes by in waiting: for a clock or a caller, or for people to answer an approval. */
  waitsFor?: 'event' | 'approval';
  /** It starts runs of other workflows, which its own run lists. */
  callsWorkflows?: true;
  /** It calls `respond`, so a trigger that waits for an answer needs one after it. */
  responds?: true;
  /** The outputs that an edit renamed, each with its new name, or removed, with null. Connections follow. */
  movedOutputs?(before: JsonObject, after: JsonObject): Map<string, string | null>;
  /** A select named `operation` lists the node's operations. */
  fields: F;
  effect(params: JsonObject): NodeEffect;
  /**
   * Lets the items of `forEachItem` go side by side, and gives the most that do when the settings name no number:
   * 1 for a write. Without it, or for undefined, they go one at a time whatever the settings say.
   */
  itemsAtOnce?(params: JsonObject): number | undefined;
  /** Its reads cost money, so each is stored before it goes, as a write is. */
  isBilled?: true;
  /** One line for the node's card. */
  summary(params: JsonObject): string;
  /** The outside system that it reaches, as a person should read it before allowing a run. */
  reaches?(params: JsonObject): string;
  /** Given through `defineTrigger`. */
  starts?(params: JsonObject): Starts;
  /** A trigger's item for a test run that is given no input. `appInputs` is the sample of the document's app. */
  sample?(params: JsonObject, now: DateTime, appInputs: JsonObject): JsonObject;
  /** Faults that no single field's kind can see. */
  check?(params: JsonObject): { param: string; message: string }[];
  /** Faults that it has only inside a Loop. `round` has the parameters of the nodes of its type in that round. */
  checkInLoop?(params: JsonObject, round: JsonObject[]): { param: string; message: string }[];
  /** Faults that only the whole workflow shows. It is called once, however many nodes and types have it. */
  checkWorkflow?(workflow: WorkflowView): NodeFault[];
}

type Usual = 'version' | 'inputs' | 'outputs';

/** What a node's author writes. Left out, the version is 1, and there is one input and one output. */
export type NodeDeclaration<Type extends string, F extends Fields> = Omit<NodeDefinition<Type, F>, Usual> &
  Partial<Pick<NodeDefinition, Usual>>;

export function defineNode<const Type extends string, const F extends Fields>(
  declaration: NodeDeclaration<Type, F>,
): NodeDefinition<Type, F> {
  return { version: 1, inputs: [MAIN_PORT], outputs: [MAIN_PORT], ...declaration };
}

/** Parameters that were stored for an earlier version, taken through each version since. */
export function upgradeParams(
  { version, upgrades }: NodeDefinition,
  stored: JsonObject,
  from: number,
): JsonObject {
  let params = stored;
  for (let next = from + 1; next <= version; next++) params = upgrades?.[next]?.(params) ?? params;
  return params;
}

export function operationsOf({ fields }: NodeDefinition): string[] {
  return optionValues(fields.operation);
}

/** What one operation outputs. With none named, the default one. */
export function outputOf({ gives, fields }: NodeDefinition, operation?: string): string {
  if (typeof gives === 'string') return gives;
  return labelOf(gives, operation ?? (fields.operation && defaultOf(fields.operation))) ?? '';
}

export function requireOperation(definition: NodeDefinition, operation: string): void {
  const operations = operationsOf(definition);
  if (operations.includes(operation)) return;
  const known =
    operations.length > 0 ? `Operations: ${operations.join(', ')}.` : 'It has none: leave it out.';
  throw new AppError('INVALID_INPUT', `${definition.title} has no operation ${quote(operation)}. ${known}`);
}
