import { graphql } from '../tada';

export const EnvironmentRules = graphql(`
  query EnvironmentRules {
    viewer { role }
    environments { name requiresApproval isProtected }
  }
`);

export const EnvironmentGaps = graphql(`
  query EnvironmentGaps($workflowId: ID, $document: WorkflowDocument!, $environment: String, $from: String) {
    environmentGaps(workflowId: $workflowId, document: $document, environment: $environment, from: $from) {
      kind message privateName blocks
    }
  }
`);

export const WorkflowActivations = graphql(`
  query WorkflowActivations($id: ID!) {
    workflow(id: $id) { activations { environment version } }
  }
`);
