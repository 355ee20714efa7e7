import { graphql } from '../tada';

export const MembersAndInvitations = graphql(`
  query MembersAndInvitations {
    members { id name email role joinedAt hasPasskey hasAuthenticatorApp }
    invitations { id email role expiresAt }
  }
`);

export const ChangeMemberRole = graphql(`
  mutation ChangeMemberRole($id: ID!, $role: Role!) {
    changeMemberRole(id: $id, role: $role) { id }
  }
`);

export const RemoveMember = graphql(`
  mutation RemoveMember($id: ID!) {
    removeMember(id: $id)
  }
`);

export const LeaveWorkspace = graphql(`
  mutation LeaveWorkspace { leaveWorkspace }
`);

export const CreateInvitation = graphql(`
  mutation CreateInvitation($email: String!, $role: Role!) {
    createInvitation(email: $email, role: $role) { path delivery invitation { id email } }
  }
`);

export const RevokeInvitation = graphql(`
  mutation RevokeInvitation($id: ID!) {
    revokeInvitation(id: $id)
  }
`);
