'use client';

import { useTheme } from 'next-themes';
import type { ReactNode } from 'react';
import { EnvironmentsSection } from '@/components/environments/environments-section';
import { THEMES } from '@/components/shell/themes';
import { useCan, useViewer } from '@/components/shell/viewer-context';
import { SafeButton } from '@/components/ui/button';
import { Page } from '@/components/ui/page';
import { SwitchField } from '@/components/ui/switch';
import { toast } from '@/components/ui/toast';
import { mutate } from '@/graphql/client';
import { RenameOrganization, RenameWorkspace, SetSecondFactorRequired } from '@/graphql/operations/settings';
import { EXCLUDED } from '@/webmcp/gate/control-policy';
import { AssistantSection } from './assistant-section';
import { DeleteWorkspaceButton } from './delete-workspace';
import { NameForm } from './name-form';
import { Section } from './section';

export function SettingsPage(): ReactNode {
  const { organization, workspace, ownsOrganization } = useViewer();
  const canManage = useCan('workspace:manage');
  const canDelete = useCan('workspace:delete');
  const canChooseModel = useCan('assistant:manage');
  return (
    <Page title="Settings">
      <Section title="Appearance" description="Applies to this browser only.">
        <ThemeChoice />
      </Section>
      <Section title="Workspace" description="Every member sees this name.">
        <NameForm
          kind="Workspace"
          savedName={workspace.name}
          lockedBecause={!canManage && 'Only an admin can change it.'}
          rename={(name, intent) => mutate(RenameWorkspace, { name }, intent)}
        />
      </Section>
      <EnvironmentsSection />
      {canChooseModel && <AssistantSection />}
      <Section
        title="Organization"
        description="It holds this workspace, and any others that share its billing."
      >
        <NameForm
          kind="Organization"
          savedName={organization.name}
          lockedBecause={!ownsOrganization && 'Only an owner of the organization can change it.'}
          saveLabel="Save the organization"
          rename={(name, intent) => mutate(RenameOrganization, { name }, intent)}
        />
        <div {...EXCLUDED} className="max-w-md">
          <SwitchField
            label="Require a second factor"
            help="Members must then give a passkey or a code from an authenticator app, after single sign-on too. API keys keep working."
            disabled={!ownsOrganization}
            checked={organization.requiresSecondFactor}
            onChange={async (required, intent) => {
              await mutate(SetSecondFactorRequired, { required }, intent);
              toast.success(`A second factor is ${required ? 'now' : 'no longer'} required`);
            }}
          />
        </div>
      </Section>
      {canDelete && (
        <Section
          title="Deletion"
          description="Removes this workspace and all that it holds, for every member."
        >
          <DeleteWorkspaceButton />
        </Section>
      )}
    </Page>
  );
}

function ThemeChoice(): ReactNode {
  const { theme, setTheme } = useTheme();
  return (
    <fieldset aria-label="Theme" className="grid max-w-md grid-cols-3 gap-2">
      {THEMES.map(({ value, label, icon: Icon }) => (
        <SafeButton
          key={value}
          aria-pressed={theme === value}
          onClick={() => setTheme(value)}
          className="flex cursor-pointer flex-col items-center gap-1.5 rounded-lg border border-line-strong py-3 font-medium text-muted shadow-xs hover:bg-subtle aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
        >
          <Icon aria-hidden className="size-4" />
          {label}
        </SafeButton>
      ))}
    </fieldset>
  );
}
