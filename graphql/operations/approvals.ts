import { graphql } from '../tada';

export const ApprovalRow = graphql(`
  fragment ApprovalRow on Approval {
    id runId workflowName nodeName isTest message itemCount roles peopleNames isMine status
    requestedAt deadline failsAtDeadline decidedAt decidedByName channel comment
  }
`);

export const ApprovalList = graphql(
  `query ApprovalList($pending: Boolean, $runId: ID, $limit: Int!, $offset: Int) {
    approvals(pending: $pending, runId: $runId, limit: $limit, offset: $offset) {
      items { ...ApprovalRow }
      nextOffset
    }
  }`,
  [ApprovalRow],
);

export const ApprovalState = graphql(
  `query ApprovalState($id: ID!) {
    approval(id: $id) { ...ApprovalRow }
  }`,
  [ApprovalRow],
);

export const ApproverChoices = graphql(`
  query ApproverChoices {
    approverChoices { id name role }
  }
`);

export const DecideApproval = graphql(`
  mutation DecideApproval($id: ID!, $decision: ApprovalDecision!, $comment: String) {
    decideApproval(id: $id, decision: $decision, comment: $comment) { id status }
  }
`);
