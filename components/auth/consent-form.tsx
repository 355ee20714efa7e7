import { type ReactNode, useState } from 'react';
import { ScopeChoices } from '@/components/api-keys/scope-choices';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { SelectField } from '@/components/ui/select';
import { useAction } from '@/components/ui/use-action';
import type { ConsentChoices } from '@/graphql/operations/mcp-clients';
import type { ResultOf } from '@/graphql/tada';
import { CONSEQUENTIAL_SCOPE, SCOPES, type Scope } from '@/lib/base/terms/scopes';
import type { ClientGrant } from '@/lib/browser/auth-client';
import type { Intent } from '@/lib/browser/intent';

interface ConsentFormProps {
  asked: Scope[];
  destination: URL;
  memberships: ResultOf<typeof ConsentChoices>['account']['memberships'];
  /** With no grant, the answer is no. */
  onAnswer(grant: ClientGrant | undefined, intent: Intent): Promise<void>;
}

/** Not a `<form>`: Enter on a checkbox must not allow anything. */
export function ConsentForm({ asked, destination, memberships, onAnswer }: ConsentFormProps): ReactNode {
  const [workspaceId, setWorkspaceId] = useState(memberships[0]?.workspace.id ?? '');
  const [scopes, setScopes] = useState<Scope[]>(asked.filter((scope) => !SCOPES[scope].warning));
  const [failure, setFailure] = useState<string>();
  const allow = useAction((intent) => onAnswer({ workspaceId, scopes }, intent), setFailure);
  const deny = useAction((intent) => onAnswer(undefined, intent), setFailure);

  const role = memberships.find(({ workspace }) => workspace.id === workspaceId)?.role;
  const spansOrganizations = new Set(memberships.map(({ organization }) => organization.id)).size > 1;
  const workspaces = memberships.map(({ organization, workspace }) => ({
    value: workspace.id,
    label: spansOrganizations ? `${organization.name} / ${workspace.name}` : workspace.name,
  }));

  return (
    <div className="flex flex-col gap-4">
      <Alert tone="warning" title="Unverified client">
        Any program can give itself this name. Allow it only if you have just asked it to connect.
      </Alert>
      {role ? (
        <>
          <SelectField
            label="Workspace"
            help={`It can never do more there than your role allows (${role}).`}
            options={workspaces}
            value={workspaceId}
            onValue={setWorkspaceId}
          />
          <ScopeChoices legend="What it may do" offered={asked} chosen={scopes} onChange={setScopes} />
          <p role="status" className="-mt-2.5 text-faint text-xs">
            {scopes.includes(CONSEQUENTIAL_SCOPE)
              ? 'It can do what you tick without asking you again.'
              : `Without ${CONSEQUENTIAL_SCOPE} it cannot activate, run or cancel anything.`}
          </p>
        </>
      ) : (
        <Alert>You are in no workspace. Ask an admin for an invitation.</Alert>
      )}
      <div className="wrap-anywhere text-xs">
        <p className="text-muted">
          Your answer goes to <strong className="font-medium text-ink">{describe(destination)}</strong>:
        </p>
        <p className="mt-0.5 font-mono text-faint">{destination.href}</p>
      </div>
      {failure && <Alert>{failure}</Alert>}
      <div className="grid grid-cols-2 gap-2">
        <Button size="lg" pending={deny.pending} onAction={deny.run}>
          Deny
        </Button>
        <Button
          size="lg"
          variant="primary"
          disabled={!role || scopes.length === 0}
          pending={allow.pending}
          onAction={allow.run}
        >
          Allow
        </Button>
      </div>
    </div>
  );
}

/** Registration takes plain HTTP only for loopback. */
function describe({ protocol, host }: URL): string {
  if (protocol === 'https:') return `the site ${host}`;
  return protocol === 'http:' ? 'a program on this computer' : `the app that opens ${protocol} links`;
}
