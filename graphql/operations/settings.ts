import { graphql } from '../tada';

export const RenameWorkspace = graphql(`
  mutation RenameWorkspace($name: String!) {
    renameWorkspace(name: $name) { id }
  }
`);

export const RenameOrganization = graphql(`
  mutation RenameOrganization($name: String!) {
    renameOrganization(name: $name) { id }
  }
`);

export const SetSecondFactorRequired = graphql(`
  mutation SetSecondFactorRequired($required: Boolean!) {
    setSecondFactorRequired(required: $required) { id }
  }
`);

export const WorkspaceDeletion = graphql(`
  query WorkspaceDeletion {
    workspaceDeletion { workflows activeWorkflows runs unfinishedRuns connections members refusal }
  }
`);

export const DeleteWorkspace = graphql(`
  mutation DeleteWorkspace($name: String!) {
    deleteWorkspace(name: $name)
  }
`);
