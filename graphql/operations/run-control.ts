import { graphql } from '../tada';

export const RunState = graphql(`
  query RunState($id: ID!) {
    viewer { role }
    run(id: $id) { id workflowId workflowName status startedAt durationMs failure { nodeName message } }
  }
`);

export const RunWorkflow = graphql(`
  mutation RunWorkflow($id: ID!, $input: JSON, $environment: String, $expectedVersion: Int) {
    runWorkflow(id: $id, input: $input, environment: $environment, expectedVersion: $expectedVersion) { id status }
  }
`);

export const TestWorkflow = graphql(`
  mutation TestWorkflow($id: ID!, $document: WorkflowDocument!, $input: JSON) {
    testWorkflow(id: $id, document: $document, input: $input) { id status }
  }
`);

export const CancelRun = graphql(`
  mutation CancelRun($id: ID!) {
    cancelRun(id: $id) { id status }
  }
`);

export const RunRefusal = graphql(`
  query RunRefusal {
    runRefusal
  }
`);
