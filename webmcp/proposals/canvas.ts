// Proposals about the canvas as it stands, for the builder's own buttons.
import { type Json, stringifyJson } from '@/lib/json';
import { DEFAULT_ENVIRONMENT } from '@/lib/statuses';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { requireManualTrigger, requireNoProblems } from '@/lib/workflow/rules';
import type { Proposal } from '../gate/proposal';
import { changesFact, fact, inputFact, outsideSystemsFact } from './facts';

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
): Proposal {
  requireNoProblems(document);
  return {
    action: 'save and activate a workflow',
    ...about(document),
    facts: [
      fact('Environment', DEFAULT_ENVIRONMENT),
      outsideSystemsFact(document),
      changesFact('Changes', active, document),
    ],
  };
}

export function proposeTestRun(document: WorkflowDocument, input?: Json): Proposal {
  requireNoProblems(document);
  requireManualTrigger(document);
  return {
    action: 'run the workflow on the canvas',
    ...about(document),
    facts: [fact('Environment', DEFAULT_ENVIRONMENT), outsideSystemsFact(document), inputFact(input)],
  };
}
