import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { NodeTile } from '@/components/nodes/node-icon';
import { Alert } from '@/components/ui/alert';
import { IconButton } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Switch } from '@/components/ui/switch';
import { Tabs } from '@/components/ui/tabs';
import { problemsOf } from '@/lib/builder/problems';
import { findDefinition, isTrigger } from '@/lib/nodes/catalogue';
import { fieldNamed } from '@/lib/nodes/fields';
import type { WorkflowNode } from '@/lib/workflow/document';
import { findNode, paramsOf } from '@/lib/workflow/nodes';
import { useBuilder, useBuilderState } from '../builder-context';
import { deleteCommand } from '../commands';
import { ParamForm } from '../params/param-form';
import { useStepsByNode } from '../use-test-run';
import { useTypedText } from '../use-typed-text';
import { ConnectionsSection } from './connections-section';
import { NodeRunData } from './node-run-data';
import { PanelFrame } from './panel-frame';
import { RespondNotice } from './respond-notice';
import { ScheduleSection } from './schedule-section';
import { SettingsSection } from './settings-section';
import { WebhookSection } from './webhook-section';

const TABS = [
  { value: 'parameters', label: 'Parameters' },
  { value: 'input', label: 'Input' },
  { value: 'output', label: 'Output' },
] as const;

export type DetailsTab = (typeof TABS)[number]['value'];

interface NodeDetailsProps {
  node: WorkflowNode;
  tab: DetailsTab;
  onTabChange(tab: DetailsTab): void;
}

export function NodeDetails({ node, tab, onTabChange }: NodeDetailsProps): ReactNode {
  const open = useBuilder();
  const steps = useStepsByNode().get(node.id);
  // A node that has not run has nothing but its parameters to show.
  const shown = steps ? tab : 'parameters';
  const tools = !open.readOnly && (
    <>
      <Switch
        agent="safe"
        aria-label="Node is on"
        title={node.disabled ? 'Turn on' : 'Turn off: its input passes through'}
        className="mr-2"
        checked={!node.disabled}
        onChange={(enabled, { channel }) =>
          open.builder.edit([{ op: 'toggle_node', node: node.id, enabled }], channel)
        }
      />
      <IconButton label="Delete node" size="sm" {...deleteCommand(open, 'delete a node', () => [node.id])}>
        <Trash2 />
      </IconButton>
    </>
  );
  return (
    <PanelFrame
      label="Node details"
      title={node.name}
      subtitle={findDefinition(node.type)?.title ?? node.type}
      icon={<NodeTile type={node.type} />}
      tools={tools}
    >
      <Tabs
        label="Details"
        tabs={steps ? TABS : TABS.slice(0, 1)}
        value={shown}
        onValueChange={onTabChange}
        className={steps ? 'flex-1' : 'flex-1 *:[[role=tablist]]:hidden'}
        panelClassName="relative overflow-y-auto"
      >
        {steps && shown !== 'parameters' ? (
          <NodeRunData steps={steps} side={shown} />
        ) : (
          <Settings node={node} runError={steps?.at(-1)?.error?.message} />
        )}
      </Tabs>
    </PanelFrame>
  );
}

function Settings({ node, runError }: { node: WorkflowNode; runError: string | undefined }): ReactNode {
  const { readOnly } = useBuilder();
  const fields = findDefinition(node.type)?.fields ?? {};
  const problems = useBuilderState(({ document }) => problemsOf(document)).filter(
    ({ nodeId }) => nodeId === node.id,
  );
  const name = useTypedText(
    (document) => findNode(document, node.id)?.name ?? '',
    (text) => ({ op: 'rename_node', node: node.id, name: text }),
  );
  const isReady = !node.disabled && problems.length === 0;
  const withoutField = problems.filter(({ param = '' }) => !fieldNamed(fields, param.split('.')[0] ?? ''));
  return (
    <>
      <fieldset disabled={readOnly} className="flex min-w-0 flex-col gap-4 p-4">
        {runError && <Alert title="Failed in the last test run">{runError}</Alert>}
        {withoutField.map(({ message }) => (
          <Alert key={message} tone="warning">
            {message}
          </Alert>
        ))}
        {node.type === 'respond' && <RespondNotice />}
        <Field label="Node name" error={name.error}>
          <Input agent="safe" autoComplete="off" {...name.control} />
        </Field>
        <ParamForm nodeId={node.id} fields={fields} values={paramsOf(node)} problems={problems} />
      </fieldset>
      {isReady && node.type === 'webhook' && <WebhookSection node={node} />}
      {isReady && node.type === 'schedule' && <ScheduleSection node={node} />}
      {!isTrigger(node) && <SettingsSection node={node} />}
      <ConnectionsSection node={node} />
    </>
  );
}
