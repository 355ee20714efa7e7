// Proposals about the canvas as it stands, for the builder's own buttons.

import { stringifyJson } from '@/lib/base/json';
import { TEST_LISTEN_SECONDS } from '@/lib/base/limits';
import { quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import type { WorkflowDocument, WorkflowNode } from '@/lib/workflow/document';
import { requireNode, triggersInUse } from '@/lib/workflow/nodes';
import { requireNoProblems } from '@/lib/workflow/rules';
import { problemsInTest, withRealInput } from '@/lib/workflow/test-plan';
import { fetchesSample, requireTestTrigger, requireWebhook, webhookOf } from '@/lib/workflow/triggers';
import type { Proposal } from '../gate/proposal';
import type { TestChoice } from '../page/canvas';
import {
  changesFact,
  fact,
  inputFact,
  outsideSystemsFact,
  pinnedFacts,
  testFacts,
  triggerFacts,
} from './facts';

function about(document: WorkflowDocument): Pick<Proposal, 'record' | 'revision'> {
  return { record: { kind: 'Workflow', name: document.name }, revision: stringifyJson(document) };
}

/** `saved` is null for a workflow that was never saved. */
export function proposeSave(saved: WorkflowDocument | null, document: WorkflowDocument): Proposal {
  return {
    action: saved ? 'save a draft' : 'save a new workflow',
    ...about(document),
    facts: [changesFact('Changes', saved, document)],
  };
}

/** `active` is null when no version is active. */
export function proposeSaveAndActivate(
  active: WorkflowDocument | null,
  document: WorkflowDocument,
  environment: string,
  gaps: Proposal['facts'],
): Proposal {
  return {
    action: 'save and activate a workflow',
    ...about(document),
    facts: [
      fact('Environment', environment),
      ...gaps,
      ...triggerFacts(document, environment),
      outsideSystemsFact(document),
      changesFact('Changes', active, document),
    ],
  };
}

export function proposeEdits(action: string, before: WorkflowDocument, after: WorkflowDocument): Proposal {
  return {
    action,
    record: { kind: 'Workflow', name: before.name },
    facts: [changesFact('Changes', before, after)],
  };
}

export function proposeTestRun(
  document: WorkflowDocument,
  environment: string,
  { input, trigger: chosen }: TestChoice,
): Proposal {
  const tested = input == null ? document : withRealInput(catalogue, document);
  requireNoProblems(catalogue, tested, problemsInTest(catalogue, tested));
  const trigger = requireTestTrigger(catalogue, tested, chosen);
  const hasChoice = triggersInUse(catalogue, tested).length > 1;
  const own = input == null && !trigger.pinned && ownInputOf(trigger);
  const given = own ? fact('Input', own) : inputFact(input);
  return {
    action: 'run the workflow on the canvas',
    ...about(document),
    facts: [
      fact('Environment', environment),
      ...(hasChoice ? [fact('Starts at', quote(trigger.name))] : []),
      ...testFacts(tested),
      given,
    ],
  };
}

function ownInputOf(trigger: WorkflowNode): string | undefined {
  if (fetchesSample(catalogue, trigger)) return `The newest items that ${quote(trigger.name)} finds`;
  return webhookOf(catalogue, trigger) && 'The request of the last test, or else a sample';
}

export function proposeListen(document: WorkflowDocument, nodeId: string, environment: string): Proposal {
  const tested = withRealInput(catalogue, document);
  requireNoProblems(catalogue, tested, problemsInTest(catalogue, tested));
  const { name } = requireWebhook(catalogue, document, nodeId).node;
  const effect = `The next request to the test URL of ${quote(name)}, within ${TEST_LISTEN_SECONDS / 60} minutes, runs the canvas as it is now.`;
  return {
    action: 'listen for a test event',
    ...about(document),
    facts: [fact('Effect', effect), fact('Environment', environment), ...testFacts(tested)],
  };
}

/** `plan` is the server's, in node ids. */
export function proposeStep(
  document: WorkflowDocument,
  nodeId: string,
  plan: { toRun: string[]; reused: string[]; pinned: string[] },
  environment: string,
): Proposal {
  const only = (ids: string[]) => ({
    ...document,
    nodes: document.nodes.filter(({ id }) => ids.includes(id)),
  });
  const named = (ids: string[]) =>
    only(ids)
      .nodes.map(({ name }) => quote(name))
      .join(', ');
  return {
    action: 'execute a step',
    record: { kind: 'Workflow', name: document.name },
    facts: [
      fact('Step', quote(requireNode(document, nodeId).name)),
      fact('Will run', named(plan.toRun) || 'Nothing'),
      ...(plan.reused.length > 0 ? [fact('Reused from earlier tests', named(plan.reused))] : []),
      ...pinnedFacts(only(plan.pinned)),
      fact('Environment', environment),
      outsideSystemsFact(only(plan.toRun)),
    ],
    revision: stringifyJson([document, plan, environment]),
  };
}
