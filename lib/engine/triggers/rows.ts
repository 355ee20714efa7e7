import { and, eq, ne, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Catalogue } from '@/lib/node-kit/catalogue';
import type { Starts } from '@/lib/node-kit/define-trigger';
import type { Transaction } from '@/lib/platform/db/client';
import type { TriggerRow } from '@/lib/platform/db/schema/triggers';
import { workflows } from '@/lib/platform/db/schema/workflows';
import type { WorkflowNode } from '@/lib/workflow/document';
import { paramsOf } from '@/lib/workflow/nodes';

export type TriggerKey = Pick<TriggerRow, 'workflowId' | 'environment' | 'nodeId'>;

type Stored = Pick<TriggerRow, 'nodeId' | 'nodeType' | 'typeVersion' | 'params'>;

export function isRowOf(table: Record<keyof TriggerKey, PgColumn>, key: TriggerKey): SQL | undefined {
  return and(
    eq(table.workflowId, key.workflowId),
    eq(table.environment, key.environment),
    eq(table.nodeId, key.nodeId),
  );
}

/** The `pathRoot` of a tool. No webhook's has a slash. */
export function toolRoot(name: string): string {
  return `tool/${name}`;
}

export function nodeOf({ nodeId: id, nodeType: type, typeVersion, params }: Stored): WorkflowNode {
  return { id, name: id, type, typeVersion, params, position: { x: 0, y: 0 } };
}

/** A row as today's definition reads it, though an earlier release may have stored it. */
export function current<Row extends Stored>(
  catalogue: Catalogue,
  row: Row,
): Row & { starts: Starts | undefined } {
  const node = nodeOf(row);
  const params = paramsOf(catalogue, node);
  return { ...row, params, starts: catalogue.definitionOf(node.type)?.starts?.(params) };
}

/** What every run of this trigger has. */
export function runOf({ workspaceId, workflowId, version, environment, nodeId }: TriggerRow) {
  return { workspaceId, workflowId, version, environment, triggerNodeId: nodeId };
}

/**
 * Keeps the workflow from being deleted until the transaction ends. A deletion locks the workflow and then its
 * triggers, so whatever starts a run takes them in that order too.
 */
export async function holdWorkflow(tx: Transaction, id: string): Promise<boolean> {
  const isUsable = and(eq(workflows.id, id), ne(workflows.status, 'ARCHIVED'));
  const held = await tx.select({ id: workflows.id }).from(workflows).where(isUsable).for('key share');
  return held.length > 0;
}
