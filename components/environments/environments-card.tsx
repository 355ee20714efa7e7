import { ArrowRight, Braces, Fingerprint, ShieldCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCan, useViewer } from '@/components/shell/viewer-context';
import { TriggerList } from '@/components/triggers/triggers-card';
import { useActiveTriggers } from '@/components/triggers/use-active-triggers';
import { Badge } from '@/components/ui/badge';
import { Button, IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ActivationButtons, useRun } from '@/components/workflows/activation-buttons';
import { RunDialog } from '@/components/workflows/run-dialog';
import type { Workflow } from '@/components/workflows/workflow';
import { type Environment, versionIn } from '@/lib/base/terms/environments';
import { ChangeDialog } from './lazy-dialogs';

export function EnvironmentsCard({ workflow }: { workflow: Workflow }): ReactNode {
  const { environments } = useViewer();
  return (
    <Card title="Environments">
      <div className="divide-y">
        {environments.map((environment, index) => (
          <Row
            key={environment.name}
            workflow={workflow}
            environment={environment}
            next={environments[index + 1] ?? environments[index - 1] ?? environment}
          />
        ))}
      </div>
    </Card>
  );
}

interface RowProps {
  workflow: Workflow;
  environment: Environment;
  /** Where Promote leads, unless the person chooses otherwise. */
  next: Environment;
}

function Row({ workflow, environment: { name, requiresApproval, isProtected }, next }: RowProps): ReactNode {
  const [dialog, setDialog] = useState<'run' | 'promote' | null>(null);
  const version = versionIn(workflow.activations, name);
  const { triggers, isLoading } = useActiveTriggers(version === null ? undefined : workflow.id, name);
  const canPromote = useCan('workflow:activate') && version !== null;
  const run = useRun(workflow, name);
  return (
    <section aria-label={name} aria-busy={isLoading}>
      <div className="flex min-h-13 flex-wrap items-center justify-between gap-x-4 gap-y-2 bg-subtle/50 px-4 py-2.5">
        <div className="flex min-w-0 flex-wrap items-center gap-2">
          <h3 className="truncate font-medium">{name}</h3>
          <span role="status" className="flex">
            {version === null ? <Badge>Not active</Badge> : <Badge tone="success">Version {version}</Badge>}
          </span>
          {requiresApproval && (
            <ShieldCheck role="img" aria-label="Requires approval" className="size-4 text-faint">
              <title>Changes here need a second person</title>
            </ShieldCheck>
          )}
          {isProtected && (
            <Fingerprint role="img" aria-label="Protected" className="size-4 text-faint">
              <title>Changes and runs here need your passkey</title>
            </Fingerprint>
          )}
        </div>
        <div className="flex flex-wrap items-center gap-1.5">
          <ActivationButtons inRow workflow={workflow} environment={name} />
          {run && (
            <IconButton
              icon={<Braces className="size-3.5!" />}
              variant="secondary"
              label={`Run with input in ${name}`}
              agent="safe"
              onAction={() => setDialog('run')}
            />
          )}
          {canPromote && (
            <Button
              size="sm"
              aria-label={`Promote from ${name}`}
              agent="safe"
              onAction={() => setDialog('promote')}
            >
              Promote <ArrowRight />
            </Button>
          )}
        </div>
      </div>
      {version !== null && triggers.length > 0 && (
        <div className="border-t">
          <TriggerList triggers={triggers} where={` in ${name}`} />
        </div>
      )}
      {run && (
        <RunDialog
          open={dialog === 'run'}
          onClose={() => setDialog(null)}
          title={`Run with input in ${name}`}
          {...run}
        />
      )}
      {dialog === 'promote' && (
        <ChangeDialog
          change={{ workflowId: workflow.id, from: name, environment: next.name, version }}
          onClose={() => setDialog(null)}
        />
      )}
    </section>
  );
}
