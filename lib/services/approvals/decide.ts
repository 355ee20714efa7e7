import { eq, sql } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import type { JsonObject } from '@/lib/base/json';
import {
  type Decision,
  requireDecidable,
  requireOwnDecision,
  requireUndecided,
} from '@/lib/base/terms/approvals';
import type { AuditAction } from '@/lib/base/terms/audit';
import { plural, quote } from '@/lib/base/text';
import { isAsking, verdictOf } from '@/lib/engine/waits/approvals';
import { approvalItems, approvals } from '@/lib/platform/db/schema/waits';
import { byId, commentInput } from '../inputs';
import { type Guard, ifProtected } from '../passkeys/guard';
import { lockRun } from '../runs/records';
import { defineWrite, type WriteScope } from '../service';
import { readItemRows } from './items';
import { type ApprovalRecord, requireApproval } from './records';

type Locked = ApprovalRecord & { workflowId: string };

const deciding = byId.extend({ decision: z.enum(['APPROVED', 'REJECTED']), comment: commentInput });
const itemIndex = { index: z.int().min(0) };
const ACTIONS = { APPROVED: 'approval.approve', REJECTED: 'approval.reject' } as const;
const VERBS = { APPROVED: 'approve', REJECTED: 'reject' } as const;
const NOT_WAITING = 'The run no longer waits for this decision.';

/** Decides every item that has no decision of its own. */
export const decideApproval = defineWrite({
  permission: 'approval:decide',
  input: deciding.extend({ expectedRevision: z.int().nullish() }),
  passkey: aboutApproval(({ decision }) => VERBS[decision]),
  async run(scope, { id, decision, comment, expectedRevision }) {
    const approval = await lockApproval(scope, id);
    if (expectedRevision != null && expectedRevision !== approval.revision) {
      throw new AppError(
        'CONFLICT',
        'The decisions on its items have changed. Look at them, and decide again.',
      );
    }
    await complete(scope, approval, decision, comment);
    auditDecision(scope, approval, ACTIONS[decision], { items: approval.undecidedCount });
    return requireApproval(scope, id);
  },
});

/** The run goes on once the last item is decided. */
export const decideApprovalItem = defineWrite({
  permission: 'approval:decide',
  input: deciding.extend(itemIndex),
  passkey: aboutApproval(({ decision, index }) => `${VERBS[decision]} item ${index + 1} of`),
  async run(scope, { id, index, decision, comment }) {
    const { db, actor } = scope;
    const approval = await lockApproval(scope, id);
    requireUndecided(await itemOf(scope, approval, index));
    const made = {
      decision,
      comment,
      decidedAt: new Date(),
      decidedBy: actor.user.id,
      channel: actor.channel,
    };
    await db
      .insert(approvalItems, { approvalId: id, index, ...made })
      .onConflictDoUpdate({ target: [approvalItems.approvalId, approvalItems.index], set: made });
    await raiseRevision(scope, id);
    if (approval.undecidedCount === 1) await complete(scope, approval, decision, '');
    auditDecision(scope, approval, ACTIONS[decision], { item: index + 1 });
    return requireApproval(scope, id);
  },
});

/** Nothing is released before the request is complete, so until then a slip can be taken back. */
export const reopenApprovalItem = defineWrite({
  permission: 'approval:decide',
  input: byId.extend(itemIndex),
  passkey: aboutApproval(({ index }) => `take back your decision on item ${index + 1} of`),
  async run(scope, { id, index }) {
    const approval = await lockApproval(scope, id);
    requireOwnDecision(await itemOf(scope, approval, index));
    await scope.db.update(
      approvalItems,
      { decision: null, comment: '', decidedAt: null, decidedBy: null, channel: null },
      eq(approvalItems.approvalId, id),
      eq(approvalItems.index, index),
    );
    await raiseRevision(scope, id);
    auditDecision(scope, approval, 'approval.reopen', { item: index + 1 });
    return requireApproval(scope, id);
  },
});

function aboutApproval<Input extends { id: string }>(verbOf: (input: Input) => string): Guard<Input> {
  return ifProtected(async (scope, input) => {
    const { runId } = await requireApproval(scope, input.id);
    await lockRun(scope.db, runId);
    const { environment, nodeName, workflowName, revision } = await requireApproval(scope, input.id);
    return {
      environments: [environment],
      action: `${verbOf(input)} the request ${quote(nodeName)} of ${quote(workflowName)} in ${environment}`,
      facts: [['Run', runId]],
      revision,
    };
  });
}

/** Under the run's lock, other decisions, the deadline and a cancellation come wholly before or after. */
async function lockApproval(scope: WriteScope, id: string): Promise<Locked> {
  const { workflowId } = await lockRun(scope.db, (await requireApproval(scope, id)).runId);
  const approval = await requireApproval(scope, id);
  requireDecidable(approval);
  if (!(await isAsking(scope.tx, approval.runId, approval.step))) throw new AppError('CONFLICT', NOT_WAITING);
  return { ...approval, workflowId };
}

async function itemOf(scope: WriteScope, { id, content }: ApprovalRecord, index: number) {
  if (index >= content.itemCount) {
    const items = plural(content.itemCount, 'item');
    throw new AppError(
      'NOT_FOUND',
      `This request has ${items}, counted from 0, so none has the index ${index}.`,
    );
  }
  return { index, verdict: (await readItemRows(scope, id, [index])).get(index)?.verdict ?? null };
}

async function complete(
  { db, tx, actor, engine }: WriteScope,
  { id, runId, step }: ApprovalRecord,
  decision: Decision,
  comment: string,
): Promise<void> {
  const decidedAt = new Date();
  const value = verdictOf({ decision, by: actor.user, comment, decidedAt });
  if (!(await engine.resumeStep(tx, { runId, step, value }))) throw new AppError('CONFLICT', NOT_WAITING);
  await db.update(
    approvals,
    { status: decision, comment, decidedAt, decidedBy: actor.user.id, channel: actor.channel },
    eq(approvals.id, id),
  );
}

async function raiseRevision({ db }: WriteScope, id: string): Promise<void> {
  await db.update(approvals, { revision: sql`${approvals.revision} + 1` }, eq(approvals.id, id));
}

function auditDecision(
  { audit }: WriteScope,
  approval: Locked,
  action: AuditAction,
  details: JsonObject,
): void {
  const { id, runId, workflowId, workflowName, nodeName } = approval;
  audit({
    action,
    target: { type: 'run', id: runId, name: workflowName },
    details: { workflowId, approvalId: id, node: nodeName, ...details },
  });
}
