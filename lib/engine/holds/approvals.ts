import { and, eq, gt, inArray } from 'drizzle-orm';
import type { Transaction } from '@/lib/db/client';
import { approvals } from '@/lib/db/schema/holds';
import { members } from '@/lib/db/schema/tenancy';
import { scopeToWorkspace } from '@/lib/db/workspace-db';
import { StepFailure } from '../step-failure';
import type { HeldRun } from './held-run';
import type { ApprovalRequest } from './holds';

export async function openApproval(
  tx: Transaction,
  run: HeldRun,
  { message, itemCount, people, ...request }: ApprovalRequest,
): Promise<void> {
  const db = scopeToWorkspace(tx, run.workspaceId);
  const possible = people.filter((id) => !id.includes('\0'));
  const named = await db.select(members, { id: members.userId }, inArray(members.userId, possible));
  if (named.length === 0 && request.roles.length === 0) {
    throw new StepFailure('None of these people is a member of the workspace. Choose others, or a role.', {
      param: { path: 'approvers', label: 'Approvers' },
    });
  }
  await db.insert(approvals, {
    ...request,
    runId: run.id,
    content: { message, itemCount },
    people: named.map(({ id }) => id),
    status: 'PENDING',
    requestedAt: new Date(),
  });
}

/** A run that has ended needs no more answers. */
export async function closeApprovals(tx: Transaction, run: { id: string; status: string }): Promise<void> {
  if (run.status === 'SUCCEEDED') return;
  const now = new Date();
  await tx
    .update(approvals)
    .set({ status: 'CANCELLED', decidedAt: now })
    .where(and(eq(approvals.runId, run.id), eq(approvals.status, 'PENDING'), gt(approvals.deadline, now)));
}
