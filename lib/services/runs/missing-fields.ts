import { z } from 'zod';
import type { JsonObject } from '@/lib/base/json';
import { quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { scriptsOf } from '@/lib/node-kit/params';
import { shapeOf } from '@/lib/workflow/data/shape';
import { documentSchema, MAX_NODES, type WorkflowDocument, type WorkflowNode } from '@/lib/workflow/document';
import { explainMissing, fieldUses } from '@/lib/workflow/expressions/field-uses';
import { findNode, paramsOf, requireNode, startsOf } from '@/lib/workflow/nodes';
import { pinsOf } from '@/lib/workflow/pins';
import { nodesBefore } from '@/lib/workflow/reach';
import type { PortItems } from '@/lib/workflow/run';
import { testItems } from '@/lib/workflow/test-items';
import { webhookOf } from '@/lib/workflow/triggers';
import { environmentInput, shortText } from '../inputs';
import { defineRead } from '../service';
import { type Previewer, previewerOf } from './preview';

/** An edit waits for this, so no further node is previewed after it. */
const PATIENCE_MS = 1_500;

export interface MissingField {
  node: string;
  param: string;
  message: string;
}

export const findMissingFields = defineRead({
  permission: 'workflow:edit',
  alsoNeeds: 'run:read',
  input: z.object({
    document: documentSchema,
    nodes: z.array(shortText).max(MAX_NODES),
    workflowId: shortText.nullish(),
    environment: environmentInput,
  }),
  async run(scope, { document, nodes, ...place }): Promise<MissingField[]> {
    const outputOf = knownOutputs(document, await previewerOf(scope, place));
    const missing = new Map<string, MissingField>();
    for (const node of nodes.map((each) => requireNode(document, each))) {
      const scripts = scriptsOf(catalogue.definitionOf(node.type)?.fields ?? {}, paramsOf(catalogue, node));
      for (const { param, sources } of scripts.filter(({ language }) => language === 'template'))
        for (const { nodeName, path } of sources.flatMap(fieldUses)) {
          const ends =
            nodeName === undefined
              ? document.connections.filter(({ to }) => to === node.id)
              : [{ from: nodeName, output: undefined }];
          const items = await itemsAt(ends, outputOf);
          const fault = explainMissing(shapeOf(items), path);
          const message = `${nodeName === undefined ? 'Its input' : quote(nodeName)} has ${fault}`;
          if (fault) missing.set(`${node.id} ${param} ${message}`, { node: node.name, param, message });
        }
    }
    return [...missing.values()];
  },
});

type OutputOf = (idOrName: string) => Promise<PortItems | null>;

/** None when the items of any one end are unknown, since those may have the field. */
async function itemsAt(ends: { from: string; output?: string }[], outputOf: OutputOf): Promise<JsonObject[]> {
  const lists = [];
  for (const { from, output } of ends) {
    const ports = (await outputOf(from)) ?? {};
    lists.push(output === undefined ? Object.values(ports).flat() : (ports[output] ?? []));
  }
  return lists.every(({ length }) => length > 0) ? lists.flat().map(({ json }) => json) : [];
}

function knownOutputs(document: WorkflowDocument, { preview, recordedOutput }: Previewer): OutputOf {
  const known = new Map<WorkflowNode, PortItems | null>();
  const until = Date.now() + PATIENCE_MS;

  async function find(node: WorkflowNode): Promise<PortItems | null> {
    if (Date.now() > until) return null;
    const earlier = [node, ...nodesBefore(document, node.id)];
    // On a trigger's empty item, later nodes would seem to lack what real items have.
    for (const each of earlier)
      if (pinsOf(each) || (await recordedOutput(each.id))) return (await preview(document, node.id)).output;
    const hasFixedFields = webhookOf(catalogue, node) || startsOf(catalogue, node)?.by === 'clock';
    return hasFixedFields
      ? { main: testItems(catalogue, document, node, null).map((json) => ({ json })) }
      : null;
  }

  return async (idOrName) => {
    const node = findNode(document, idOrName);
    if (node && !known.has(node)) known.set(node, await find(node));
    return (node && known.get(node)) ?? null;
  };
}
