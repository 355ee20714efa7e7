import { graphql } from '../tada';

export const VaultContents = graphql(`
  query VaultContents {
    secrets { id name hosts readable updatedAt usedBy { id name } }
    variables { id name value updatedAt }
  }
`);

export const SetVariable = graphql(`
  mutation SetVariable($name: String!, $value: String!) {
    setVariable(name: $name, value: $value) { id }
  }
`);

export const DeleteVariable = graphql(`
  mutation DeleteVariable($id: ID!) {
    deleteVariable(id: $id)
  }
`);

export const CreateSecret = graphql(`
  mutation CreateSecret($name: String!, $value: String!, $hosts: [String!]!) {
    createSecret(name: $name, value: $value, hosts: $hosts) { id }
  }
`);

export const UpdateSecret = graphql(`
  mutation UpdateSecret($id: ID!, $name: String!, $value: String, $hosts: [String!]!) {
    updateSecret(id: $id, name: $name, value: $value, hosts: $hosts) { id }
  }
`);

export const DeleteSecret = graphql(`
  mutation DeleteSecret($id: ID!) {
    deleteSecret(id: $id)
  }
`);
