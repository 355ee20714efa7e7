import { graphql } from '../tada';
import { Shell } from './account';
import { WorkflowState } from './workflows';

const OpenedWorkflow = graphql(
  `fragment OpenedWorkflow on Query {
    workflow(id: $id) {
      ...WorkflowState
      saved(version: $version) { number isDraft channel savedByName document restorePoint }
    }
  }`,
  [WorkflowState],
);

export const OpenWorkflow = graphql(`query OpenWorkflow($id: ID!, $version: Int) { ...OpenedWorkflow }`, [
  OpenedWorkflow,
]);

/** All that the builder needs for its first frame. */
export const BuilderPage = graphql(
  `query BuilderPage($id: ID!, $version: Int) { ...Shell ...OpenedWorkflow }`,
  [Shell, OpenedWorkflow],
);

export const WorkflowNews = graphql(`
  query WorkflowNews($id: ID!) {
    workflow(id: $id) { revision status activeVersion hasDraft }
  }
`);

export const TestWorkflow = graphql(`
  mutation TestWorkflow($id: ID!, $document: WorkflowDocument!, $input: JSON, $environment: String, $trigger: String) {
    testWorkflow(id: $id, document: $document, input: $input, environment: $environment, trigger: $trigger) { id status }
  }
`);

export const EmbeddedWorkflow = graphql(`
  query EmbeddedWorkflow($token: String!) {
    embeddedWorkflow(token: $token)
  }
`);
