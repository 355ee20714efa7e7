'use client';

import type { ReactNode } from 'react';
import { useCan } from '@/components/shell/viewer-context';
import { Page } from '@/components/ui/page';
import { EXCLUDED } from '@/webmcp/gate/control-policy';
import { Members } from './members';
import { Section } from './section';
import { ThemeChoice } from './theme-choice';
import { WorkspaceForm } from './workspace-form';

export function SettingsPage(): ReactNode {
  const canManageMembers = useCan('member:manage');
  return (
    <Page title="Settings">
      <Section title="Appearance" description="Applies to this browser only.">
        <ThemeChoice />
      </Section>
      <Section title="Workspace" description="Every member sees this name.">
        <WorkspaceForm />
      </Section>
      {canManageMembers && (
        <Section
          {...EXCLUDED}
          title="Members"
          description="Invite someone by passing on a link. Browser agents cannot see this section."
        >
          <Members />
        </Section>
      )}
    </Page>
  );
}
