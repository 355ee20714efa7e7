import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Section } from '@/components/settings/section';
import { useCan, useViewer } from '@/components/shell/viewer-context';
import { Button, IconButton } from '@/components/ui/button';
import { CARD_CLASS } from '@/components/ui/card';
import { NameDialog } from '@/components/ui/name-dialog';
import { Switch } from '@/components/ui/switch';
import { toast } from '@/components/ui/toast';
import { mutate } from '@/graphql/client';
import {
  CreateEnvironment,
  SetEnvironmentApproval,
  SetEnvironmentProtection,
} from '@/graphql/operations/environment-settings';
import { parseInput } from '@/lib/base/parse';
import {
  type Environment,
  environmentNameSchema,
  MAX_ENVIRONMENTS,
  requireRoomFor,
} from '@/lib/base/terms/environments';
import { DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import { liveAddress } from '@/lib/node-kit/webhook-paths';
import { EXCLUDED } from '@/webmcp/gate/control-policy';
import type { Proposal } from '@/webmcp/gate/proposal';
import { fact } from '@/webmcp/proposals/facts';
import { RemoveDialog } from './remove-dialog';

export function EnvironmentsSection(): ReactNode {
  const { environments } = useViewer();
  const canManage = useCan('environment:manage');
  const [isAdding, setAdding] = useState(false);

  function proposeAdding(typed: string): Proposal {
    const name = parseInput(environmentNameSchema, typed);
    requireRoomFor(name, environments);
    const effect = `It starts with no active workflow, variable, secret or connection. Its webhooks answer under ${liveAddress('', name)}.`;
    return {
      action: 'add an environment',
      record: { kind: 'Environment', name },
      facts: [fact('Effect', effect)],
    };
  }

  return (
    <Section
      title="Environments"
      description="Each has its own active versions, variables, connections and webhook URLs."
    >
      <ul aria-label="Environments" className={`${CARD_CLASS} max-w-xl divide-y`}>
        {environments.map((environment) => (
          <Row key={environment.name} environment={environment} canManage={canManage} />
        ))}
      </ul>
      <div className="flex max-w-xl items-start justify-between gap-6">
        <p className="text-faint text-xs">
          With approval, a second person must agree to each activation, promotion and deactivation. Where it
          is protected, changes and runs need a passkey, which no program with your mouse can give.
          {!canManage && ' Only an admin can change these.'}
        </p>
        {canManage && (
          <Button agent="safe" onAction={() => setAdding(true)}>
            <Plus /> Add environment
          </Button>
        )}
      </div>
      {isAdding && (
        <NameDialog
          title="Add environment"
          description={`Lower-case letters, digits and hyphens, as in staging. The name goes into webhook URLs, so it cannot be changed. A workspace has at most ${MAX_ENVIRONMENTS}.`}
          submitLabel="Add"
          propose={proposeAdding}
          onSubmit={(name, intent) => mutate(CreateEnvironment, { name }, intent)}
          onClose={() => setAdding(false)}
        />
      )}
    </Section>
  );
}

function Row({ environment, canManage }: { environment: Environment; canManage: boolean }): ReactNode {
  const { name, requiresApproval, isProtected } = environment;
  const [isRemoving, setRemoving] = useState(false);
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 py-2.5 pr-2 pl-4">
      <div className="min-w-0 flex-1 basis-36">
        <p className="truncate font-medium">{name}</p>
        <p className="truncate font-mono text-faint text-xs">{liveAddress('…', name)}</p>
      </div>
      <span className="flex items-center gap-2 text-muted text-xs">
        <span aria-hidden>Require approval</span>
        <Switch
          aria-label={`Require approval in ${name}`}
          agent="needs-user"
          disabled={!canManage}
          checked={requiresApproval}
          onChange={async (required, intent) => {
            await mutate(SetEnvironmentApproval, { name, required }, intent);
            toast.success(`Changes in ${name} ${required ? 'now' : 'no longer'} need a second person`);
          }}
        />
      </span>
      <span {...EXCLUDED} className="flex items-center gap-2 text-muted text-xs">
        <span aria-hidden>Protected</span>
        <Switch
          aria-label={`Protect ${name}`}
          disabled={!canManage}
          checked={isProtected}
          onChange={async (wanted, intent) => {
            await mutate(SetEnvironmentProtection, { name, isProtected: wanted }, intent);
            toast.success(`Changes in ${name} ${wanted ? 'now' : 'no longer'} need a passkey`);
          }}
        />
      </span>
      <div className="w-7">
        {canManage && name !== DEFAULT_ENVIRONMENT && (
          <IconButton
            icon={<Trash2 className="size-3.5!" />}
            label={`Remove ${name}`}
            tooltip="Remove"
            agent="safe"
            onAction={() => setRemoving(true)}
          />
        )}
      </div>
      {isRemoving && <RemoveDialog name={name} onClose={() => setRemoving(false)} />}
    </li>
  );
}
