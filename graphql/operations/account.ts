import { graphql } from '../tada';

export const Shell = graphql(`
  fragment Shell on Query {
    viewer {
      id name email role ownsOrganization webmcp
      organization { id name requiresSecondFactor }
      workspace { id name }
      project { id name }
      memberships { role organization { id name } workspace { id name } }
    }
    projects { id name }
    environments { name requiresApproval isProtected }
    account { mayCreateOrganization }
  }
`);

export const ShellViewer = graphql(`query ShellViewer { ...Shell }`, [Shell]);

export const SignUpMode = graphql(`
  query SignUpMode { signUpMode signInOptions { needsSetupCode } }
`);

export const SignInOptions = graphql(`
  query SignInOptions { signInOptions { ssoName resetsByMail passkeyOrigin } }
`);

export const OwnAccount = graphql(`
  query OwnAccount {
    account {
      id email mayCreateOrganization
      memberships { workspace { id name } }
    }
  }
`);

export const AccountSecurity = graphql(`
  query AccountSecurity {
    account {
      hasPassword
      devices { id isCurrent userAgent address signedInAt }
      keys { id name workspaceName lastUsedAt servesMcp }
    }
  }
`);

export const RenameAccount = graphql(`
  mutation RenameAccount($name: String!) {
    renameAccount(name: $name) { id }
  }
`);

export const SignOutOtherDevices = graphql(`
  mutation SignOutOtherDevices($id: ID) {
    signOutOtherDevices(id: $id)
  }
`);

export const InvitationOffer = graphql(`
  query InvitationOffer($token: String!) {
    invitationOffer(token: $token) { email role workspaceName hasAccount }
  }
`);

export const AcceptInvitation = graphql(`
  mutation AcceptInvitation($token: String!) {
    acceptInvitation(token: $token) { role }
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

export const CreateOrganization = graphql(`
  mutation CreateOrganization($name: String!) {
    createOrganization(name: $name) { workspace { id } }
  }
`);

export const WorkspaceOfRecord = graphql(`
  query WorkspaceOfRecord($record: RecordKind!, $id: ID!) {
    workspaceOf(record: $record, id: $id)
  }
`);

export const ResetLinkWorks = graphql(`
  query ResetLinkWorks($token: String!) {
    resetLinkWorks(token: $token)
    resetLinkKeys(token: $token) { id name workspaceName lastUsedAt servesMcp }
  }
`);
