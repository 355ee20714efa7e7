import { MAX_MESSAGE_LENGTH } from '@/lib/approvals';
import type { Verdict } from '@/lib/engine/holds/holds';
import { StepFailure } from '@/lib/engine/step-failure';
import { shorten } from '@/lib/text';
import type { Executor } from '../executor';
import { type approvalNode, approversOf } from './definition';

const UNIT_MS = { seconds: 1_000, minutes: 60_000, hours: 3_600_000, days: 86_400_000 };

export const executeApproval: Executor<typeof approvalNode> = async (context) => {
  const { items, run, environment } = context;
  const params = (await context.resolveParams())(0);
  const failsAtDeadline = params.atDeadline === 'fail';
  const outcome = await context.park(
    environment.holds?.approval({
      ...approversOf(params.approvers),
      step: run.step,
      message: shorten(context.mask(params.message), MAX_MESSAGE_LENGTH),
      itemCount: items.length,
      deadline: new Date(Date.now() + params.deadline * UNIT_MS[params.deadlineUnit]),
      failsAtDeadline,
    }),
  );
  if (outcome.timedOut && failsAtDeadline) {
    throw new StepFailure('Nobody decided before the deadline. Retry the run to ask again.');
  }
  const approval: Verdict = outcome.timedOut
    ? { decision: 'expired', by: null, comment: '', at: new Date().toISOString() }
    : (outcome.value as Verdict);
  const port = approval.decision === 'approved' ? 'approved' : 'rejected';
  for (const [index, json] of items.entries()) context.emit(port, { ...json, approval }, index);
};
