// The tools that start and stop things, each behind the person's click.
import { z } from 'zod';
import type { Query } from '@/graphql/api';
import { CancelRun, RunWorkflow } from '@/graphql/operations/run-control';
import { ActivateWorkflow, DeactivateWorkflow, WorkflowVersions } from '@/graphql/operations/workflows';
import { AppError } from '@/lib/base/errors';
import { DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import { catalogue } from '@/lib/catalogue/catalogue';
import { requireManualTrigger } from '@/lib/workflow/rules';
import { type Call, defineConsequentialTool } from '../define-tool';
import type { Proposal } from '../gate/proposal';
import { mountedCanvas, type OpenCanvas, requireCanvas } from '../page/canvas';
import { inputFact } from '../proposals/facts';
import {
  proposeActivate,
  proposeCancel,
  proposeDeactivate,
  proposeRun,
  requireRunAllowance,
} from '../proposals/stored';
import { environment, runInput, text, version, workflowId } from './arguments';
import { OUTCOME, startedRun, waitSeconds } from './started-run';
import { activeTriggers } from './trigger-checks';

const onServer = { needs: 'api', returnsUserText: true } as const;
const waitForRun = waitSeconds.describe("Waits this long for the run's result or failure.");

const UNSAVED_EDITS = 'The unsaved edits on the canvas are not in this version. Activate again with save.';

const activation = z.strictObject({
  workflowId: workflowId.optional().describe("Its id or exact name. With save, default: the builder's."),
  version,
  environment,
  save: z.boolean().optional().describe('First saves the open builder.'),
  run: runInput.describe('Then runs it from its manual trigger, with this input.'),
  waitSeconds: waitForRun,
});

type Activation = z.output<typeof activation>;
type Approved = Proposal & { version?: number; expectedRevision?: number };

const activate = defineConsequentialTool({
  ...onServer,
  name: 'fg_workflow_activate',
  title: 'Activate a workflow',
  description:
    'Makes a saved version the one that runs, once the person allows it. A workflow with problems is refused, and they are listed.',
  gives: `\`workflowId, status, version, note?, urls?, failing?[{node, error}]\`; with run, \`runId, runStatus\`; with waitSeconds too, ${OUTCOME}`,
  input: activation,
  permission: 'workflow:activate',
  alsoNeeds: { run: 'run:start' },
  activity: () => 'Activate a workflow',
  async propose(query, input): Promise<Approved> {
    const { environment = DEFAULT_ENVIRONMENT, run } = input;
    const proposal = await (input.save
      ? canvasToSave(input).saveAndActivate(environment).agent()
      : proposeActivate(query, { ...input, workflowId: idOf(input) }));
    if (run === undefined) return proposal;
    await checkRun(query, input);
    return {
      ...proposal,
      action: `${proposal.action}, and run it`,
      facts: [...proposal.facts, inputFact(run)],
    };
  },
  async run(input, call, approved) {
    const { environment, run, waitSeconds } = input;
    const { id, version, status } = await makeActive(input, call, approved);
    const canvas = mountedCanvas.getState()?.read();
    const note = canvas?.workflowId === id && canvas.unsavedChanges ? UNSAVED_EDITS : undefined;
    // It is active, even if this cannot be read.
    const { urls, checks } = await activeTriggers(call.query, id, environment).catch(() => ({
      urls: [],
      checks: [],
    }));
    const failing = checks.flatMap(({ node, error }) => (error ? { node, error } : []));
    const active = {
      workflowId: id,
      status,
      version,
      note,
      urls: urls.length > 0 ? urls : undefined,
      failing: failing.length > 0 ? failing : undefined,
    };
    if (run === undefined) return { data: active };
    try {
      const { runWorkflow } = await call.mutate(RunWorkflow, {
        id,
        input: run,
        environment,
        expectedVersion: version,
      });
      const { status: _, ...beside } = active;
      const answer = await startedRun(call, runWorkflow, { waitSeconds, beside });
      return { ...answer, data: { ...answer.data, status, runStatus: answer.data?.status } };
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      return { data: { ...active, note: `It is active, but starting its run failed. ${error.message}` } };
    }
  },
});

function idOf({ workflowId }: Activation): string {
  if (workflowId !== undefined) return workflowId;
  throw new AppError('INVALID_INPUT', 'Give workflowId, or save for the workflow in the builder.');
}

function canvasToSave({ workflowId, version }: Activation): OpenCanvas {
  if (version !== undefined)
    throw new AppError('INVALID_INPUT', 'save makes a version of its own. Leave version out.');
  const canvas = requireCanvas();
  if (workflowId === undefined || workflowId === canvas.read().workflowId) return canvas;
  throw new AppError(
    'CONFLICT',
    'The builder holds another workflow. Leave workflowId out to save that one.',
  );
}

async function checkRun(query: Query, input: Activation): Promise<void> {
  const { version, environment } = input;
  const { document } = input.save
    ? requireCanvas().read()
    : (await query(WorkflowVersions, { id: idOf(input), version, environment })).workflow.saved;
  requireManualTrigger(catalogue, document);
  await requireRunAllowance(query);
}

async function makeActive(
  input: Activation,
  call: Call,
  { version, expectedRevision }: Approved,
): Promise<{ id: string; version: number | undefined; status: string }> {
  const { environment = DEFAULT_ENVIRONMENT } = input;
  if (input.save)
    return { ...(await saveAndActivate(canvasToSave(input), environment, call)), status: 'ACTIVE' };
  const id = idOf(input);
  const { status } = (await call.mutate(ActivateWorkflow, { id, version, environment, expectedRevision }))
    .activateWorkflow;
  return { id, version, status };
}

async function saveAndActivate(
  canvas: OpenCanvas,
  environment: string,
  call: Call,
): Promise<{ id: string; version: number }> {
  const hadEdits = canvas.read().unsavedChanges;
  return canvas
    .saveAndActivate(environment)
    .onAction(call.intent)
    .catch((error) => {
      if (!(error instanceof AppError) || !hadEdits || canvas.read().unsavedChanges) throw error;
      const why = error.message.replace(/ ?Nothing was done\./, '');
      throw new AppError(error.code, `The draft was saved, but activating it failed. ${why}`, error);
    });
}

const deactivate = defineConsequentialTool({
  ...onServer,
  name: 'fg_workflow_deactivate',
  title: 'Deactivate a workflow',
  description: 'Stops new runs of a workflow, once the person allows it. Runs under way go on.',
  gives: '`status, note?`',
  input: z.strictObject({ workflowId, environment }),
  permission: 'workflow:activate',
  activity: () => 'Deactivate a workflow',
  propose: proposeDeactivate,
  async run({ workflowId: id, environment }, { mutate }, { expectedVersion }) {
    const { status, activations } = (await mutate(DeactivateWorkflow, { id, environment, expectedVersion }))
      .deactivateWorkflow;
    const elsewhere = activations.map((each) => each.environment).join(', ');
    return { data: { status, note: elsewhere ? `It is still active in ${elsewhere}.` : undefined } };
  },
});

const start = defineConsequentialTool({
  ...onServer,
  name: 'fg_workflow_run',
  title: 'Run a workflow',
  description:
    "Starts a workflow's active version from its manual trigger, with real effects, once the person allows it.",
  gives: `\`runId, status\`; with waitSeconds, ${OUTCOME}`,
  input: z.strictObject({ workflowId, input: runInput, environment, waitSeconds: waitForRun }),
  permission: 'run:start',
  activity: () => 'Run a workflow',
  propose: proposeRun,
  async run({ workflowId: id, input, environment, waitSeconds }, call, { expectedVersion }) {
    const { runWorkflow } = await call.mutate(RunWorkflow, { id, input, environment, expectedVersion });
    return startedRun(call, runWorkflow, { waitSeconds });
  },
});

const cancel = defineConsequentialTool({
  ...onServer,
  name: 'fg_run_cancel',
  title: 'Cancel a run',
  description:
    'Stops a run and those that it called, once the person allows it. What they have done is not undone. CONFLICT once all of them have ended.',
  gives: '`status`',
  input: z.strictObject({
    runId: text("A run's id."),
    family: z.boolean().optional().describe('Also stops the runs that called it, and all that those called.'),
  }),
  permission: 'run:control',
  activity: () => 'Cancel a run',
  propose: proposeCancel,
  async run({ runId: id, family }, { mutate }) {
    return { data: { status: (await mutate(CancelRun, { id, family })).cancelRun.status } };
  },
});

export const workflowActionTools = [activate, deactivate, start, cancel];
