import { APPROVAL_STATUSES } from '@/lib/approvals';
import type { Role } from '@/lib/permissions';
import { decideApproval } from '@/lib/services/approvals/decide';
import { getApproval, listApprovals, listApproverChoices } from '@/lib/services/approvals/read';
import type { ApprovalRecord } from '@/lib/services/approvals/records';
import { builder, ChannelEnum, cursorArgs, cursorPageType, RoleEnum } from './builder';

const ApprovalStatus = builder.enumType('ApprovalStatus', { values: APPROVAL_STATUSES });
const Decision = builder.enumType('ApprovalDecision', { values: ['APPROVED', 'REJECTED'] as const });

const Approval = builder.objectRef<ApprovalRecord>('Approval');
Approval.implement({
  description: 'One time that an Approval node asked.',
  fields: (t) => ({
    id: t.exposeID('id'),
    runId: t.exposeID('runId'),
    step: t.exposeInt('step'),
    workflowName: t.exposeString('workflowName'),
    nodeName: t.exposeString('nodeName'),
    isTest: t.exposeBoolean('isTest'),
    message: t.string({ resolve: ({ content }) => content.message }),
    itemCount: t.int({ resolve: ({ content }) => content.itemCount }),
    roles: t.expose('roles', { type: [RoleEnum] }),
    peopleNames: t.exposeStringList('peopleNames'),
    isMine: t.exposeBoolean('isMine', { description: 'It names the caller or their role.' }),
    status: t.expose('status', { type: ApprovalStatus }),
    requestedAt: t.expose('requestedAt', { type: 'DateTime' }),
    deadline: t.expose('deadline', { type: 'DateTime' }),
    failsAtDeadline: t.exposeBoolean('failsAtDeadline', {
      description: 'Otherwise the items go to the rejected output.',
    }),
    decidedAt: t.expose('decidedAt', { type: 'DateTime', nullable: true }),
    decidedByName: t.exposeString('decidedByName', { nullable: true }),
    channel: t.expose('channel', { type: ChannelEnum, nullable: true }),
    comment: t.exposeString('comment'),
  }),
});

const ApprovalPage = cursorPageType('ApprovalPage', Approval);

const ApproverChoice = builder
  .objectRef<{ id: string; name: string; role: Role }>('ApproverChoice')
  .implement({
    fields: (t) => ({
      id: t.exposeID('id'),
      name: t.exposeString('name'),
      role: t.expose('role', { type: RoleEnum }),
    }),
  });

builder.queryFields((t) => ({
  approvals: t.field({
    type: ApprovalPage,
    description: 'Newest first.',
    args: { pending: t.arg.boolean(), runId: t.arg.id(), ...cursorArgs },
    resolve: (_, args, context) => listApprovals(context, args),
  }),
  approval: t.field({
    type: Approval,
    args: { id: t.arg.id({ required: true }) },
    resolve: (_, args, context) => getApproval(context, args),
  }),
  approverChoices: t.field({
    type: [ApproverChoice],
    description: 'The members whom an Approval node can name.',
    resolve: (_, args, context) => listApproverChoices(context, args),
  }),
}));

builder.mutationField('decideApproval', (t) =>
  t.field({
    type: Approval,
    description: 'FORBIDDEN unless it names the caller or their role. CONFLICT once it is no longer pending.',
    args: {
      id: t.arg.id({ required: true }),
      decision: t.arg({ type: Decision, required: true }),
      comment: t.arg.string(),
    },
    resolve: (_, args, context) => decideApproval(context, args),
  }),
);
