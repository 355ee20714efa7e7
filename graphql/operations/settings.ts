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
