import { graphql } from '../tada';

export const SecondFactors = graphql(`
  query SecondFactors {
    account {
      id email hasPassword hasAuthenticatorApp
      passkeys { id name isSynced createdAt }
      memberships { workspace { id name } organization { requiresSecondFactor } }
    }
    signInOptions { passkeyOrigin }
  }
`);
