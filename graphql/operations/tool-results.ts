import { graphql } from '../tada';

export const ToolRunResult = graphql(`
  query ToolRunResult($id: ID!, $isTest: Boolean!) {
    run(id: $id) {
      result(limit: 20) { node total items }
      testAnswer @include(if: $isTest) { status headers body size }
    }
  }
`);

export const ToolMissingFields = graphql(`
  query ToolMissingFields($document: WorkflowDocument!, $nodes: [String!]!, $workflowId: ID, $environment: String) {
    missingFields(document: $document, nodes: $nodes, workflowId: $workflowId, environment: $environment) { node param message }
  }
`);
