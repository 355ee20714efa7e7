// Proposals about stored records. Tools and the buttons that do the same thing share them.

import type { Query } from '@/graphql/api';
import { ConnectionChoices } from '@/graphql/operations/connections';
import { RunRefusal, RunState } from '@/graphql/operations/run-control';
import { WebhookRefusal } from '@/graphql/operations/triggers';
import { WorkflowVersions } from '@/graphql/operations/workflows';
import { AppError } from '@/lib/errors';
import type { Json } from '@/lib/json';
import { requirePermission } from '@/lib/permissions';
import { DEFAULT_ENVIRONMENT } from '@/lib/statuses';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { connectionUses } from '@/lib/workflow/nodes';
import {
  requireActive,
  requireConnectionsAmong,
  requireDeactivatable,
  requireManualTrigger,
  requireNoProblems,
  requireNotArchived,
  requireUnfinished,
} from '@/lib/workflow/rules';
import { automaticTriggers } from '@/lib/workflow/triggers';
import type { Proposal } from '../gate/proposal';
import { changesFact, fact, inputFact, outsideSystemsFact, runFact, triggerFacts } from './facts';

interface Target {
  workflowId: string;
  environment?: string;
}

export async function proposeActivate(
  query: Query,
  { workflowId, version, environment = DEFAULT_ENVIRONMENT }: Target & { version?: number },
): Promise<Proposal & { version: number; expectedRevision: number }> {
  const { viewer, workflow } = await query(WorkflowVersions, { id: workflowId, version, environment });
  const { saved, active } = workflow;
  requirePermission(viewer.role, 'workflow:activate');
  requireNotArchived(workflow);
  requireNoProblems(saved.document);
  await requireFreePaths(query, saved.document, { workflowId, environment });
  await requireConnections(query, saved.document, environment);
  return {
    action: 'activate a workflow',
    record: { kind: 'Workflow', name: workflow.name },
    facts: [
      fact('Version', describeVersion(saved.number, active?.number)),
      fact('Environment', environment),
      ...triggerFacts(saved.document),
      outsideSystemsFact(saved.document),
      changesFact('Changes', active?.document ?? null, saved.document),
    ],
    revision: `${workflow.revision}/${active?.number}`,
    version: saved.number,
    expectedRevision: workflow.revision,
  };
}

function describeVersion(version: number, active: number | undefined): string {
  if (active === undefined) return String(version);
  return version === active ? `${version}, which is active already` : `${version}, in place of ${active}`;
}

export async function requireConnections(
  query: Query,
  document: WorkflowDocument,
  environment = DEFAULT_ENVIRONMENT,
): Promise<void> {
  if (connectionUses(document).length === 0) return;
  const { connectionChoices } = await query(ConnectionChoices, { environment });
  requireConnectionsAmong(connectionChoices, document, environment);
}

export async function proposeDeactivate(
  query: Query,
  { workflowId, environment = DEFAULT_ENVIRONMENT }: Target,
): Promise<Proposal & { expectedVersion: number }> {
  const { viewer, workflow } = await query(WorkflowVersions, { id: workflowId, environment });
  requirePermission(viewer.role, 'workflow:activate');
  const { number } = requireDeactivatable(workflow.active, workflow.name, environment);
  return {
    action: 'deactivate a workflow',
    record: { kind: 'Workflow', name: workflow.name },
    facts: [
      fact('Version', String(number)),
      fact('Environment', environment),
      fact('Effect', 'No new runs start. Runs under way go on.'),
    ],
    expectedVersion: number,
  };
}

export async function proposeRun(
  query: Query,
  { workflowId, input, environment = DEFAULT_ENVIRONMENT }: Target & { input?: Json },
): Promise<Proposal & { expectedVersion: number }> {
  const { viewer, workflow } = await query(WorkflowVersions, { id: workflowId, environment });
  requirePermission(viewer.role, 'run:start');
  requireNotArchived(workflow);
  const { number, document } = requireActive(workflow.active, workflow.name, environment);
  requireManualTrigger(document);
  await requireRunAllowance(query);
  return {
    action: 'run a workflow',
    record: { kind: 'Workflow', name: workflow.name },
    facts: [
      fact('Version', String(number)),
      fact('Environment', environment),
      outsideSystemsFact(document),
      inputFact(input),
    ],
    expectedVersion: number,
  };
}

export async function requireFreePaths(
  query: Query,
  document: WorkflowDocument,
  target: Partial<Target>,
): Promise<void> {
  if (!automaticTriggers(document).some(({ type }) => type === 'webhook')) return;
  const { webhookRefusal } = await query(WebhookRefusal, { document, ...target });
  if (webhookRefusal) throw new AppError('CONFLICT', webhookRefusal);
}

export async function requireRunAllowance(query: Query): Promise<void> {
  const { runRefusal } = await query(RunRefusal, {});
  if (runRefusal) throw new AppError('FORBIDDEN', runRefusal);
}

export async function proposeCancel(query: Query, { runId }: { runId: string }): Promise<Proposal> {
  const { viewer, run } = await query(RunState, { id: runId });
  requirePermission(viewer.role, 'run:control');
  requireUnfinished(run.status);
  return {
    action: 'cancel a run',
    record: { kind: 'Run of', name: run.workflowName },
    facts: [
      runFact(run),
      fact(
        'Effect',
        'No further step runs, here or in the runs that it called. What it has done is not undone.',
      ),
    ],
  };
}
