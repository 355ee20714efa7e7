import { graphql } from '../tada';

export const ConnectionList = graphql(`
  query ConnectionList {
    connections {
      id name type hosts testUrl status
      settings { name value }
      secretFields { name secretId }
      lastCheck { ok message at }
      usedBy { id name active }
    }
    secrets { id name }
    oauthRedirectUrl
  }
`);

export const ConnectionChoices = graphql(`
  query ConnectionChoices($environment: String) {
    connectionChoices(environment: $environment) { name type hosts }
  }
`);

export const CreateConnection = graphql(`
  mutation CreateConnection($name: String!, $type: ConnectionType!, $hosts: [String!]!, $testUrl: String, $fields: [ConnectionFieldInput!]!) {
    createConnection(name: $name, type: $type, hosts: $hosts, testUrl: $testUrl, fields: $fields) { id }
  }
`);

export const UpdateConnection = graphql(`
  mutation UpdateConnection($id: ID!, $name: String!, $hosts: [String!]!, $testUrl: String, $fields: [ConnectionFieldInput!]!) {
    updateConnection(id: $id, name: $name, hosts: $hosts, testUrl: $testUrl, fields: $fields) { id }
  }
`);

export const DeleteConnection = graphql(`
  mutation DeleteConnection($id: ID!) {
    deleteConnection(id: $id)
  }
`);

export const TestConnection = graphql(`
  mutation TestConnection($id: ID!) {
    testConnection(id: $id) { id }
  }
`);

export const StartConnectionSignIn = graphql(`
  mutation StartConnectionSignIn($id: ID!) {
    startConnectionSignIn(id: $id)
  }
`);
