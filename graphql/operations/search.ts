import { graphql } from '../tada';
import { RunRow } from './run-pages';

export const SearchRuns = graphql(
  `query SearchRuns(
    $contains: String!, $workflowId: ID, $status: RunStatus, $since: DateTime, $until: DateTime, $error: String,
    $environment: String, $isTest: Boolean, $limit: Int!, $offset: Int!
  ) {
    searchRuns(
      contains: $contains, workflowId: $workflowId, status: $status, since: $since, until: $until, error: $error,
      environment: $environment, isTest: $isTest, limit: $limit, offset: $offset
    ) {
      matches { run { ...RunRow } step nodeName field excerpt nextOffset }
      searched backTo tooLarge nextOffset
    }
  }`,
  [RunRow],
);

export const WorkflowsUsing = graphql(`
  query WorkflowsUsing($uses: String!, $status: WorkflowStatus, $projectId: ID) {
    workflows(uses: $uses, status: $status, projectId: $projectId, limit: 1) { total }
  }
`);
