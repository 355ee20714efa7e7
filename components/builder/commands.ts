import { askBeforeActivation } from '@/components/dependents/ask-first';
import { toast } from '@/components/ui/toast';
import { mutate, query } from '@/graphql/client';
import { TestWorkflow } from '@/graphql/operations/builder';
import { CheckTest } from '@/graphql/operations/run-control';
import { ExecuteStep, StepPlan } from '@/graphql/operations/test-runs';
import { ActivateWorkflow, WorkflowVersions } from '@/graphql/operations/workflows';
import { stringifyJson } from '@/lib/base/json';
import { whereUnlessDefault } from '@/lib/base/terms/environments';
import { DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import type { Intent } from '@/lib/browser/intent';
import { catalogue } from '@/lib/catalogue/catalogue';
import { problemsOf } from '@/lib/features/builder/problems';
import { conflictError } from '@/lib/features/builder/saving';
import { type BuilderState, isDirty } from '@/lib/features/builder/state';
import { partsOf, removalOf } from '@/lib/features/builder/view';
import { applyEdits } from '@/lib/workflow/edits/apply-edits';
import type { Edit } from '@/lib/workflow/edits/edit';
import { requireNoProblems } from '@/lib/workflow/rules';
import { problemsInTest } from '@/lib/workflow/test-plan';
import type { Command, OpenCanvas, TestChoice } from '@/webmcp/page/canvas';
import {
  proposeEdits,
  proposeSave,
  proposeSaveAndActivate,
  proposeStep,
  proposeTestRun,
} from '@/webmcp/proposals/canvas';
import { changesFact } from '@/webmcp/proposals/facts';
import {
  checkActivation,
  proposeActivate,
  requireOwnSay,
  requireRunAllowance,
} from '@/webmcp/proposals/stored';
import type { OpenBuilder } from './builder-context';

export function saveCommand(open: OpenBuilder): Command {
  return {
    agent() {
      const { stored, baseline, document } = requireNoConflict(open);
      return proposeSave(stored && baseline, document);
    },
    onAction: open.builder.saveMerged,
  };
}

export function activateCommand(open: OpenBuilder): Command {
  return {
    agent: saveAndActivateCommand(open).agent,
    onAction(intent) {
      const { stored, document } = requireComplete(open);
      const target = { workflowId: stored?.id, document, environment: open.view.getState().environment };
      return askBeforeActivation(target, saveAndActivateCommand(open).onAction, intent);
    },
  };
}

export function saveAndActivateCommand(
  open: OpenBuilder,
  chosen?: string,
): ReturnType<OpenCanvas['saveAndActivate']> {
  const environmentNow = () => chosen ?? open.view.getState().environment;
  return {
    async agent() {
      // Otherwise an auto-save could land while the person reads, and void their approval.
      await open.builder.autosave();
      const state = requireNoConflict(open);
      const id = state.stored?.id;
      const environment = environmentNow();
      if (id && !isDirty(state)) return proposeActivate(query, { workflowId: id, environment });
      await requireOwnSay(query, environment, 'activate');
      const gaps = await checkActivation(query, state.document, { workflowId: id, environment });
      const active = id ? (await query(WorkflowVersions, { id, environment })).workflow.active : null;
      return proposeSaveAndActivate(active?.document ?? null, state.document, environment, gaps);
    },
    onAction: (intent) => saveAndActivate(open, environmentNow(), intent),
  };
}

async function saveAndActivate(
  open: OpenBuilder,
  environment: string,
  intent: Intent,
): Promise<{ id: string; version: number }> {
  const { builder } = open;
  requireComplete(open);
  const stored = await builder.save(intent);
  const { id, version, revision } = stored;
  await mutate(ActivateWorkflow, { id, version, environment, expectedRevision: revision }, intent);
  builder.follow({
    ...stored,
    status: 'ACTIVE',
    activeVersion: environment === DEFAULT_ENVIRONMENT ? version : stored.activeVersion,
    isDraft: false,
    restorePoint: null,
  });
  toast.success(`Version ${version} is active${whereUnlessDefault(environment)}`);
  return stored;
}

export function runCommand(
  open: OpenBuilder,
  { input, trigger }: TestChoice = {},
): ReturnType<OpenCanvas['test']> {
  const { builder, view } = open;
  return {
    async agent() {
      await requireRunAllowance(query);
      const { stored, document, restorePoint } = builder.store.getState();
      const { environment } = view.getState();
      const proposal = proposeTestRun(document, environment, { input, trigger });
      if (restorePoint) proposal.facts.push(changesFact('Since agents began', restorePoint, document));
      await query(CheckTest, { document, environment });
      return stored ? proposal : { ...proposal, action: 'save a new workflow and run it' };
    },

    async onAction(intent) {
      const { stored, document } = requireComplete(open, (document) => problemsInTest(catalogue, document));
      const { id } = stored ?? (await builder.save(intent));
      const test = { id, document, input, trigger, environment: view.getState().environment };
      const { testWorkflow } = await mutate(TestWorkflow, test, intent, { refresh: false });
      view.setState({ runId: testWorkflow.id });
      return testWorkflow;
    },
  };
}

/** `editsOf` gives the edits for the document as it is when the command runs. */
export function removeCommand(
  { builder }: OpenBuilder,
  action: string,
  editsOf: (state: BuilderState) => Edit[],
): Command {
  return {
    agent() {
      const state = builder.store.getState();
      const after = applyEdits(catalogue, state.document, editsOf(state)).document;
      return { ...proposeEdits(action, state.document, after), revision: stringifyJson(editsOf(state)) };
    },
    onAction: ({ channel }) => void builder.edit(editsOf(builder.store.getState()), channel),
  };
}

/** `keys` are node ids and connection keys. */
export function deleteCommand(open: OpenBuilder, action: string, keys: () => Iterable<string>): Command {
  return removeCommand(open, action, ({ document }) => removalOf(partsOf(document, new Set(keys()))));
}

function requireNoConflict({ builder }: OpenBuilder): BuilderState {
  const state = builder.store.getState();
  if (state.conflict) throw conflictError();
  return state;
}

/** Opens the list of problems as it refuses. */
export function requireComplete({ builder, view }: OpenBuilder, find = problemsOf): BuilderState {
  const state = builder.store.getState();
  const problems = find(state.document);
  if (problems.length > 0) view.setState({ panel: { kind: 'problems' } });
  requireNoProblems(catalogue, state.document, problems);
  return state;
}

/** Runs one node, and what it needs that is neither pinned nor fresh. */
export function executeStepCommand({ builder, view }: OpenBuilder, node: string): Command {
  return {
    async agent() {
      await requireRunAllowance(query);
      const { stored, document, restorePoint } = builder.store.getState();
      const { environment } = view.getState();
      const { stepPlan } = await query(StepPlan, { workflowId: stored?.id, document, node, environment });
      const proposal = proposeStep(document, node, stepPlan, environment);
      if (restorePoint) proposal.facts.push(changesFact('Since agents began', restorePoint, document));
      return stored ? proposal : { ...proposal, action: `save a new workflow and ${proposal.action}` };
    },

    async onAction(intent) {
      const { stored, document } = builder.store.getState();
      const { environment } = view.getState();
      const { id } = stored ?? (await builder.save(intent));
      const { executeStep } = await mutate(ExecuteStep, { id, document, node, environment }, intent, {
        refresh: false,
      });
      view.setState({ runId: executeStep.id });
    },
  };
}
