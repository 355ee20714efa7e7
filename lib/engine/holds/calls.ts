// One workflow calling another. Whatever locks both runs takes the caller first.
import { and, desc, eq, sql } from 'drizzle-orm';
import type { Transaction } from '@/lib/db/client';
import { type runs, steps } from '@/lib/db/schema/runs';
import { activations, versions, workflows } from '@/lib/db/schema/workflows';
import { MAX_CALL_DEPTH } from '@/lib/nodes/call-workflow/definition';
import { workflowTriggerNode } from '@/lib/nodes/workflow-trigger/definition';
import { quote } from '@/lib/text';
import type { Item } from '../data';
import type { EngineWrites } from '../engine';
import { startTriggeredRun } from '../start-triggered-run';
import { StepFailure } from '../step-failure';
import type { HeldRun } from './held-run';
import { asJson, type WorkflowCall } from './holds';

type Run = typeof runs.$inferSelect;

const refusal = (reason: string) =>
  new StepFailure(reason, { param: { path: 'workflow', label: 'Workflow' } });

export async function startCall(
  tx: Transaction,
  engine: EngineWrites,
  caller: HeldRun,
  { step, workflowId, input, waits }: WorkflowCall,
): Promise<void> {
  if (caller.depth >= MAX_CALL_DEPTH) {
    throw refusal(
      `Calls go at most ${MAX_CALL_DEPTH} deep. Check that no workflow calls itself without end.`,
    );
  }
  const runId = await startTriggeredRun(tx, engine, {
    ...(await requireCallable(tx, caller, workflowId)),
    workspaceId: caller.workspaceId,
    environment: caller.environment,
    workflowId,
    input,
    trigger: 'WORKFLOW',
    parentRunId: caller.id,
    awaitedByStep: waits ? step : null,
    depth: caller.depth + 1,
  });
  if (waits) return;
  await engine.resumeStep(tx, { runId: caller.id, step, value: asJson({ runId, items: [], error: null }) });
}

async function requireCallable(tx: Transaction, { workspaceId, environment }: HeldRun, id: string) {
  // The lock keeps the workflow from being deleted under its new run.
  const [workflow] = await tx
    .select({ name: workflows.name })
    .from(workflows)
    .where(and(eq(workflows.workspaceId, workspaceId), eq(workflows.id, id.replaceAll('\0', ' '))))
    .for('key share');
  if (!workflow) throw refusal(`No workflow with the id ${quote(id)} in this workspace. Choose another.`);
  const name = quote(workflow.name);
  const [active] = await tx
    .select({ version: versions.number, document: versions.document })
    .from(activations)
    .innerJoin(
      versions,
      and(eq(versions.workflowId, activations.workflowId), eq(versions.number, activations.version)),
    )
    .where(and(eq(activations.workflowId, id), eq(activations.environment, environment)));
  if (!active) throw refusal(`${name} has no active version in ${environment}. Activate it first.`);
  const { type, title } = workflowTriggerNode;
  const trigger = active.document.nodes.find((node) => node.type === type && !node.disabled);
  if (!trigger) throw refusal(`${name} cannot be called. Add a ${title} to it, and activate it again.`);
  return { version: active.version, triggerNodeId: trigger.id };
}

/** Comes before the lock on a run that is about to end, since its end resumes its caller. */
export async function lockCaller(tx: Transaction, runId: string): Promise<void> {
  await tx.execute(sql`
    select from runs where id = (select parent_run_id from runs where id = ${runId}) for no key update`);
}

/** Tells the step that waits for this run, if one does, how it ended. */
export async function returnToCaller(tx: Transaction, run: Run, engine: EngineWrites): Promise<void> {
  if (run.parentRunId === null || run.awaitedByStep === null) return;
  const result =
    run.status === 'SUCCEEDED'
      ? { items: await lastOutput(tx, run.id), error: null }
      : { items: [], error: await describeEnd(tx, run) };
  const value = asJson({ runId: run.id, ...result });
  await engine.resumeStep(tx, { runId: run.parentRunId, step: run.awaitedByStep, value });
}

async function lastOutput(tx: Transaction, runId: string): Promise<Item[]> {
  const [last] = await tx
    .select({ output: steps.output, nodeType: steps.nodeType })
    .from(steps)
    .where(eq(steps.runId, runId))
    .orderBy(desc(steps.number))
    .limit(1);
  // What a Filter threw out is no part of the result.
  const ports = last?.nodeType === 'filter' ? [last.output.kept ?? []] : Object.values(last?.output ?? {});
  return ports.flatMap((items) => items.map(({ json, files }) => ({ json, files })));
}

async function describeEnd(tx: Transaction, { workflowId, failure }: Run): Promise<string> {
  const [workflow] = await tx
    .select({ name: workflows.name })
    .from(workflows)
    .where(eq(workflows.id, workflowId));
  const name = quote(workflow?.name ?? workflowId);
  if (!failure) return `The run of ${name} was cancelled.`;
  return `${name} failed${failure.nodeName ? ` at ${quote(failure.nodeName)}` : ''}: ${failure.message}`;
}
