// The app that a document declares.

import { catalogue, type NodeType } from '@/lib/catalogue/catalogue';
import { toText } from '@/lib/node-kit/expressions/values';
import { schemaOf } from '@/lib/node-kit/tool-fields';
import { inPageOrder, inputRows, toolNameOf } from '@/lib/nodes/app/fields';
import { blankInput, placeOf } from '@/lib/nodes/app/input-state';
import {
  type ActionInfo,
  type AppHeading,
  OUTPUT_KINDS,
  type OutputInfo,
  type ToolInfo,
} from '@/lib/nodes/app/protocol';
import type { WorkflowDocument, WorkflowNode } from '@/lib/workflow/document';
import { paramsOf } from '@/lib/workflow/nodes';

export type AppNodeType = Extract<NodeType, `app_${string}`>;

/** Those that are turned on, in their order on the page. */
export function appNodes({ nodes }: WorkflowDocument, type: AppNodeType): WorkflowNode[] {
  return inPageOrder(nodes.filter((node) => node.type === type && !node.disabled));
}

export function appTriggerOf(document: WorkflowDocument): WorkflowNode | undefined {
  return appNodes(document, 'app_trigger')[0];
}

export function headingOf(document: WorkflowDocument, trigger: WorkflowNode): AppHeading {
  const params = paramsOf(catalogue, trigger);
  // A text column cannot hold a NUL.
  const line = (name: string) => toText(params[name]).replaceAll('\0', '').trim();
  return {
    slug: line('slug'),
    title: line('title') || document.name,
    description: line('description'),
    inputs: inputRows(params)
      .map(blankInput)
      .map(({ id, kind }) => ({ id, kind })),
  };
}

export function outputInfo(node: WorkflowNode): OutputInfo {
  const params = paramsOf(catalogue, node);
  const kind = OUTPUT_KINDS.find((known) => known === params.kind) ?? 'text';
  return { ...placeOf(params), kind, hiddenFromAgents: params.hiddenFromAgents === true };
}

export function actionInfo(node: WorkflowNode): ActionInfo {
  const params = paramsOf(catalogue, node);
  return { ...placeOf(params), help: toText(params.help), exposed: params.exposed === true };
}

export function toolInfo(node: WorkflowNode): ToolInfo {
  const params = paramsOf(catalogue, node);
  return {
    id: placeOf(params).id,
    name: toolNameOf(params),
    description: toText(params.description),
    inputSchema: schemaOf(params),
    readOnly: params.access === 'read',
  };
}

/** What a person should read before allowing the app to be published. Empty when there is none. */
export function describeApp(document: WorkflowDocument): string[] {
  const trigger = appTriggerOf(document);
  if (!trigger) return [];
  const exposed = appNodes(document, 'app_action')
    .map(actionInfo)
    .filter((action) => action.exposed);
  const tools = appNodes(document, 'app_tool').map(toolInfo);
  return [
    `/apps/${headingOf(document, trigger).slug}, for every member of the workspace`,
    ...exposed.map(({ label }) => `A button that agents may press: ${label}`),
    ...tools.map(({ name, readOnly }) => `A ${readOnly ? 'read-only' : 'consequential'} tool: ${name}`),
  ];
}
