import { graphql } from '../tada';
import { WorkflowState } from './workflows';

export const WorkflowRow = graphql(
  `fragment WorkflowRow on Workflow {
    ...WorkflowState description updatedAt
    lastRun { status startedAt }
  }`,
  [WorkflowState],
);

export const WorkflowListPage = graphql(
  `query WorkflowListPage($query: String, $uses: String, $status: WorkflowStatus, $projectId: ID, $limit: Int!, $offset: Int) {
    workflows(query: $query, uses: $uses, status: $status, projectId: $projectId, limit: $limit, offset: $offset) {
      items { ...WorkflowRow matchCount matches { nodeId nodeName disabled param excerpt version onlyIn } }
      total
      nextOffset
    }
  }`,
  [WorkflowRow],
);

export const WorkflowDetails = graphql(
  `query WorkflowDetails($id: ID!) {
    workflow(id: $id) { ...WorkflowState description hasEmbedLink project { id name } saved { document } }
  }`,
  [WorkflowState],
);

export const ArchiveWorkflow = graphql(`
  mutation ArchiveWorkflow($id: ID!, $revision: Int!) {
    archiveWorkflow(id: $id, expectedRevision: $revision) { id }
  }
`);

export const RestoreWorkflow = graphql(`
  mutation RestoreWorkflow($id: ID!) {
    restoreWorkflow(id: $id) { id }
  }
`);

export const DeleteWorkflow = graphql(`
  mutation DeleteWorkflow($id: ID!, $revision: Int!) {
    deleteWorkflow(id: $id, expectedRevision: $revision)
  }
`);

export const CreateEmbedLink = graphql(`
  mutation CreateEmbedLink($id: ID!) {
    createEmbedLink(id: $id)
  }
`);

export const RevokeEmbedLink = graphql(`
  mutation RevokeEmbedLink($id: ID!) {
    revokeEmbedLink(id: $id) { id }
  }
`);
