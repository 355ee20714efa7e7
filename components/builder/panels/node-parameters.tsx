import { type ReactNode, useRef } from 'react';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { TextField } from '@/components/ui/input';
import type { Json } from '@/lib/base/json';
import type { Intent } from '@/lib/browser/intent';
import { catalogue } from '@/lib/catalogue/catalogue';
import { problemsOf } from '@/lib/features/builder/problems';
import { FORMER_DEFAULT } from '@/lib/node-kit/caps';
import { outputOf } from '@/lib/node-kit/define-node';
import { reachesOut } from '@/lib/node-kit/define-trigger';
import { fieldNamed } from '@/lib/node-kit/fields';
import type { WorkflowNode } from '@/lib/workflow/document';
import { importProblems, isPlaceholder } from '@/lib/workflow/imported';
import { findNode, paramsOf, startsOf } from '@/lib/workflow/nodes';
import { automaticTriggers, webhookOf } from '@/lib/workflow/triggers';
import { unchosenLimitOf } from '@/lib/workflow/unchosen-limit';
import { useBuilder, useBuilderState } from '../builder-context';
import { ParamForm } from '../params/param-form';
import type { TestStep } from '../use-test-run';
import { useTypedText } from '../use-typed-text';
import { ConnectionsSection } from './connections-section';
import { ImportedSection } from './imported-section';
import { SettingsSection } from './settings-section';
import { ToolRefusals, ToolSection } from './tool-section';
import { ChecksSection, ScheduleSection } from './trigger-sections';
import { useWantedField } from './use-wanted-field';
import { WebhookSection } from './webhook-section';

interface NodeParametersProps {
  node: WorkflowNode;
  runError: TestStep['error'] | undefined;
}

export function NodeParameters({ node, runError }: NodeParametersProps): ReactNode {
  const { readOnly, view } = useBuilder();
  const form = useRef<HTMLElement>(null);
  useWantedField(node.id, form);
  const { fields = {}, responds } = catalogue.definitionOf(node.type) ?? {};
  const problems = useBuilderState(({ document }) => problemsOf(document)).filter(
    ({ nodeId }) => nodeId === node.id,
  );
  const name = useTypedText(
    (document) => findNode(document, node.id)?.name ?? '',
    (text) => ({ op: 'rename_node', node: node.id, name: text }),
  );
  const isReady = !node.disabled && problems.length === 0;
  const starts = node.disabled ? undefined : startsOf(catalogue, node);
  const fromImport = importProblems(node);
  const withoutField = problems.filter(
    ({ param = '', message }) =>
      !fieldNamed(fields, param.split('.')[0] ?? '') && !fromImport.includes(message),
  );
  const param = runError?.param;
  const toField = param && (
    <Button
      size="sm"
      agent="safe"
      onAction={() => view.setState({ wantedField: { nodeId: node.id, param } })}
    >
      Go to the field
    </Button>
  );
  return (
    <section
      ref={form}
      aria-label="Parameters"
      className="relative min-h-0 min-w-0 overflow-y-auto [grid-area:parameters]"
    >
      {starts?.by === 'request' && starts.path !== undefined && (
        <WebhookSection node={node} path={starts.path} />
      )}
      {starts?.by === 'tool' && <ToolSection />}
      {reachesOut(starts) && <ChecksSection node={node} />}
      {(node.imported || isPlaceholder(node)) && <ImportedSection key={node.id} node={node} />}
      <fieldset disabled={readOnly} className="flex min-w-0 flex-col gap-4 p-4">
        {runError && (
          <Alert title="Failed in the last test run" action={toField}>
            {runError.message}
          </Alert>
        )}
        {withoutField.map(({ message }) => (
          <Alert key={message} tone="warning">
            {message}
          </Alert>
        ))}
        <LimitNotice node={node} />
        {responds && withoutField.length === 0 && <RespondNotice />}
        <TextField label="Node name" error={name.error} agent="safe" autoComplete="off" {...name.control} />
        {!isPlaceholder(node) && (
          <ParamForm
            nodeId={node.id}
            fields={fields}
            values={paramsOf(catalogue, node)}
            problems={problems}
          />
        )}
        {isReady && starts?.by === 'tool' && <ToolRefusals key={node.id} node={node} />}
        <OutputNote node={node} />
      </fieldset>
      {isReady && starts?.by === 'clock' && <ScheduleSection node={node} starts={starts} />}
      {!catalogue.isTrigger(node) && <SettingsSection node={node} />}
      <ConnectionsSection node={node} />
    </section>
  );
}

function OutputNote({ node }: { node: WorkflowNode }): ReactNode {
  const definition = catalogue.definitionOf(node.type);
  if (!definition || definition.inert) return null;
  const { operation } = paramsOf(catalogue, node);
  const output = outputOf(definition, typeof operation === 'string' ? operation : undefined);
  if (!output) return null;
  return (
    <p className="wrap-anywhere rounded-md bg-subtle px-3 py-2 text-muted text-xs">
      <span className="font-medium">Gives:</span> {output}
    </p>
  );
}

/** A Respond node that nobody waits for is no fault, since a run may start in other ways, but it is seldom meant. */
function RespondNotice(): ReactNode {
  const isAwaited = useBuilderState(({ document }) =>
    automaticTriggers(catalogue, document).some(
      (node) => webhookOf(catalogue, node)?.awaits?.what === 'respond_node',
    ),
  );
  if (isAwaited) return null;
  return (
    <Alert tone="info">
      No caller gets this until a Webhook node's Answer is set to “By a Respond node”.
    </Alert>
  );
}

/** At the top of the form, since the limit's own field is often far down. */
function LimitNotice({ node }: { node: WorkflowNode }): ReactNode {
  const { builder } = useBuilder();
  const limit = unchosenLimitOf(catalogue, node);
  if (!limit) return null;
  const setting = (param: string, value: Json) => (intent: Intent) =>
    builder.edit([{ op: 'set_param', node: node.id, param, value }], intent.channel);
  return (
    <Alert tone="warning" title="Choose a limit">
      “{limit.label}” is {FORMER_DEFAULT}, which used to be the default and left the rest out unnoticed. Until
      you choose, or set another number, this step fails when there is more.
      <div className="mt-2 flex flex-wrap gap-2">
        <Button size="sm" agent="safe" onAction={setting(limit.param, 0)}>
          Get them all
        </Button>
        <Button size="sm" agent="safe" onAction={setting('atLimit', 'stop')}>
          Keep the first {FORMER_DEFAULT}
        </Button>
      </div>
    </Alert>
  );
}
