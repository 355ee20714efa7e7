import { AppError } from '@/lib/base/errors';
import { mcpAddress } from '@/lib/base/terms/mcp';
import { listSome, quote } from '@/lib/base/text';
import type { Catalogue } from '@/lib/node-kit/catalogue';
import { isAutomatic, reachesOut } from '@/lib/node-kit/define-trigger';
import { describeWebhook, liveAddress, type Webhook } from '@/lib/node-kit/webhook-paths';
import type { WorkflowDocument, WorkflowNode } from './document';
import { manualTriggerOf, requireNode, startsOf, startsOn, summaryOf, triggersInUse } from './nodes';
import { pinsOf } from './pins';

/** The triggers that start runs by themselves once the document is active. */
export function automaticTriggers(catalogue: Catalogue, { nodes }: WorkflowDocument): WorkflowNode[] {
  return nodes.filter((node) => !node.disabled && isAutomatic(startsOf(catalogue, node)));
}

/** For a trigger that takes requests at a path of its own. */
export function webhookOf(catalogue: Catalogue, node: WorkflowNode): Webhook | undefined {
  const starts = startsOf(catalogue, node);
  return starts?.by === 'request' && starts.path !== undefined ? { ...starts, path: starts.path } : undefined;
}

/** The path at which callers reach a webhook or a tool. */
export function addressOf(catalogue: Catalogue, node: WorkflowNode, environment: string): string | undefined {
  if (startsOf(catalogue, node)?.by === 'tool') return mcpAddress(environment);
  const webhook = webhookOf(catalogue, node);
  return webhook && liveAddress(webhook.path, environment);
}

/** Whether a test that is given no input asks the trigger's service for items. */
export function fetchesSample(catalogue: Catalogue, node: WorkflowNode): boolean {
  return reachesOut(startsOf(catalogue, node)) && !catalogue.definitionOf(node.type)?.sample;
}

export function summaryIn(catalogue: Catalogue, node: WorkflowNode, environment: string): string {
  const webhook = webhookOf(catalogue, node);
  return webhook ? describeWebhook(webhook, environment) : summaryOf(catalogue, node);
}

/** One line, as a person should read it before allowing the trigger to start runs. */
export function describeTrigger(catalogue: Catalogue, node: WorkflowNode, environment: string): string {
  return (
    summaryIn(catalogue, node, environment) +
    (webhookOf(catalogue, node)?.isOpen ? ', for anyone who knows the URL' : '')
  );
}

/** Where a run starts when no trigger has fired: at the manual trigger, the App trigger, or else at the first. */
export function defaultTriggerOf(catalogue: Catalogue, document: WorkflowDocument): WorkflowNode | undefined {
  const app = document.nodes.find((node) => startsOn(catalogue, node, 'app_changed'));
  return manualTriggerOf(catalogue, document) ?? app ?? triggersInUse(catalogue, document)[0];
}

/** A pinned trigger comes first, since its items are what the workflow is being tested on. */
export function testTriggerOf(catalogue: Catalogue, document: WorkflowDocument): WorkflowNode | undefined {
  return (
    defaultTriggerOf(catalogue, { ...document, nodes: triggersInUse(catalogue, document).filter(pinsOf) }) ??
    defaultTriggerOf(catalogue, document)
  );
}

export function requireTestTrigger(
  catalogue: Catalogue,
  document: WorkflowDocument,
  chosen?: string | null,
): WorkflowNode {
  const trigger = chosen == null ? testTriggerOf(catalogue, document) : requireNode(document, chosen);
  if (!trigger) throw new AppError('INVALID_INPUT', 'Add a trigger, so that the workflow can start.');
  if (catalogue.isTrigger(trigger) && !trigger.disabled) return trigger;
  const names = listSome(triggersInUse(catalogue, document).map(({ name }) => name)) || 'none';
  throw new AppError(
    'INVALID_INPUT',
    `${quote(trigger.name)} is not a trigger that is turned on. Triggers: ${names}.`,
  );
}

export function requireWebhook(
  catalogue: Catalogue,
  document: WorkflowDocument,
  nodeId: string,
): Webhook & { node: WorkflowNode } {
  const node = automaticTriggers(catalogue, document).find(({ id }) => id === nodeId);
  const webhook = node && webhookOf(catalogue, node);
  if (webhook) return { ...webhook, node };
  throw new AppError('INVALID_INPUT', `The node ${quote(nodeId)} is not a Webhook that is turned on.`);
}
