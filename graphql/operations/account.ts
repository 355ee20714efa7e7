import { graphql } from '../tada';

export const ShellViewer = graphql(`
  query ShellViewer {
    viewer {
      id name email role ownsOrganization webmcp
      organization { id name }
      workspace { id name }
      project { id name }
      memberships { role workspace { id name } }
    }
  }
`);

export const SignUpMode = graphql(`
  query SignUpMode { signUpMode }
`);

export const InvitationOffer = graphql(`
  query InvitationOffer($token: String!) {
    invitationOffer(token: $token) { email role workspaceName }
  }
`);

export const OpenWorkspace = graphql(`
  mutation OpenWorkspace($id: ID!) {
    openWorkspace(id: $id) { role }
  }
`);

export const CreateWorkspace = graphql(`
  mutation CreateWorkspace($name: String!) {
    createWorkspace(name: $name) { id }
  }
`);
