import { graphql } from '../tada';

export const RenameWorkspace = graphql(`
  mutation RenameWorkspace($name: String!) {
    renameWorkspace(name: $name) { id }
  }
`);

export const MembersAndInvitations = graphql(`
  query MembersAndInvitations {
    members { id name email role }
    invitations { id email role expiresAt }
  }
`);

export const CreateInvitation = graphql(`
  mutation CreateInvitation($email: String!, $role: Role!) {
    createInvitation(email: $email, role: $role) { path invitation { id email } }
  }
`);

export const RevokeInvitation = graphql(`
  mutation RevokeInvitation($id: ID!) {
    revokeInvitation(id: $id)
  }
`);
