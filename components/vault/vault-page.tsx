'use client';

import type { ReactNode } from 'react';
import { Loaded } from '@/components/ui/loaded';
import { Page } from '@/components/ui/page';
import { VaultContents } from '@/graphql/operations/vault';
import { useGraphql } from '@/graphql/use-query';
import { SecretsCard } from './secrets-card';
import { VariablesCard } from './variables-card';
import { WrongKeyAlert } from './wrong-key-alert';

export function VaultPage(): ReactNode {
  return (
    <Loaded page query={useGraphql(VaultContents, {})}>
      {({ secrets, variables }) => (
        <Page title="Vault" description="The values that this workspace's workflows share.">
          {secrets.some(({ readable }) => !readable) && <WrongKeyAlert />}
          <SecretsCard secrets={secrets} />
          <VariablesCard variables={variables} />
        </Page>
      )}
    </Loaded>
  );
}
