import { graphql } from '../tada';

export const ApiKeys = graphql(`
  query ApiKeys {
    apiKeys { id name prefix scopes ownerName expiresAt lastUsedAt }
  }
`);

export const CreateApiKey = graphql(`
  mutation CreateApiKey($name: String!, $scopes: [String!]!, $expiresAt: DateTime) {
    createApiKey(name: $name, scopes: $scopes, expiresAt: $expiresAt) { token apiKey { id name } }
  }
`);

export const RevokeApiKey = graphql(`
  mutation RevokeApiKey($id: ID!) {
    revokeApiKey(id: $id)
  }
`);
