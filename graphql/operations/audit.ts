import { graphql } from '../tada';

export const AuditEvents = graphql(`
  query AuditEvents($filter: AuditFilter, $limit: Int, $after: String) {
    auditEvents(filter: $filter, limit: $limit, after: $after) {
      items {
        id at action details count lastAt channel confirmation
        user { name email }
        apiKey { id name }
        target { type id name }
      }
      pageInfo { endCursor hasNextPage }
    }
  }
`);

export const AuditUsers = graphql(`
  query AuditUsers {
    auditUsers { id name email }
  }
`);

export const AuditLogCsv = graphql(`
  query AuditLogCsv($filter: AuditFilter) {
    auditLogCsv(filter: $filter)
  }
`);
