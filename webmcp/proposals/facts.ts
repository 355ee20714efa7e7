import { type Json, stringifyJson } from '@/lib/base/json';
import { DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import { plural, quote, shorten } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { describeApp } from '@/lib/features/apps/app-nodes';
import { describeChanges } from '@/lib/workflow/describe-changes';
import { emptyDocument, type WorkflowDocument } from '@/lib/workflow/document';
import { outsideSystems } from '@/lib/workflow/nodes';
import { countPinned, pinsOf } from '@/lib/workflow/pins';
import { withoutPinnedNodes } from '@/lib/workflow/test-plan';
import { automaticTriggers, describeTrigger } from '@/lib/workflow/triggers';
import type { Proposal } from '../gate/proposal';

type Fact = Proposal['facts'][number];

const LONGEST_INPUT = 20_000;

export function fact(label: string, ...lines: string[]): Fact {
  return { label, lines };
}

/** `before` is null when there is nothing to compare with, and then every node is new. */
export function changesFact(label: string, before: WorkflowDocument | null, after: WorkflowDocument): Fact {
  const lines = describeChanges(catalogue, before ?? emptyDocument(after.name), after);
  return { label, lines: lines.length > 0 ? lines : ['None'] };
}

export function outsideSystemsFact(document: WorkflowDocument): Fact {
  const lines = outsideSystems(catalogue, document);
  return { label: 'Outside systems', lines: lines.length > 0 ? lines : ['None'] };
}

/** What a test does not run, since it is pinned. */
export function pinnedFacts({ nodes }: WorkflowDocument): Fact[] {
  const lines = nodes.flatMap((node) => {
    const pins = pinsOf(node);
    return pins ? [`${quote(node.name)}: ${countPinned(pins)}`] : [];
  });
  return lines.length > 0 ? [{ label: 'Pinned, so not run', lines }] : [];
}

export function testFacts(document: WorkflowDocument): Fact[] {
  return [outsideSystemsFact(withoutPinnedNodes(document)), ...pinnedFacts(document)];
}

/** What activation sets going. A workflow that only people start has no such fact. */
export function triggerFacts(document: WorkflowDocument, environment: string): Fact[] {
  const lines = automaticTriggers(catalogue, document).map((node) =>
    describeTrigger(catalogue, node, environment),
  );
  const app = environment === DEFAULT_ENVIRONMENT ? describeApp(document) : [];
  return [fact('Will run by itself', ...lines), fact('Publishes', ...app)].filter(
    (each) => each.lines.length > 0,
  );
}

export function inputFact(input: Json | undefined): Fact {
  const text = input == null ? 'None' : stringifyJson(input);
  if (text.length <= LONGEST_INPUT) return fact('Input', text);
  const warning = `Only the first ${plural(LONGEST_INPUT, 'character')} of ${text.length.toLocaleString('en')} are shown. The run gets all.`;
  return fact('Input', warning, shorten(text, LONGEST_INPUT));
}

export function runFact({ id, startedAt }: { id: string; startedAt: string }): Fact {
  return fact('Run', `${id}, started ${new Date(startedAt).toLocaleString()}`);
}
