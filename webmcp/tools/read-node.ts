// How the canvas, a draft and a saved version all give one node.

import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { type Json, type JsonObject, stringifyJson } from '@/lib/base/json';
import type { Data } from '@/lib/base/terms/tools';
import { quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { MAIN_PORT } from '@/lib/node-kit/define-node';
import { shownFields } from '@/lib/node-kit/params';
import { paramsForAgents } from '@/lib/node-kit/secret-params';
import { type Conceal, concealIn } from '@/lib/node-kit/secrets/conceal';
import { withoutNamedSecrets } from '@/lib/node-kit/secrets/names';
import type { WorkflowDocument, WorkflowNode } from '@/lib/workflow/document';
import { paramsOf, requireNode } from '@/lib/workflow/nodes';
import { countPinned } from '@/lib/workflow/pins';
import { type Answer, fromOffset, textFrom } from '../result';
import { nodeRef, offset, text } from './arguments';
import { labelFor, problemsOf, type Surface } from './canvas-tool';

export const nodeChoice = z.strictObject({
  node: nodeRef.optional(),
  param: text(
    'With node: the dotted path of a parameter that came shortened. Gives it as text; offset then counts characters.',
  ).optional(),
  offset,
});

/** Gives nothing when no node was asked for. */
export async function readNode(
  document: WorkflowDocument,
  choice: z.output<typeof nodeChoice>,
  {
    conceal,
    refOf,
    withConnections = false,
  }: { conceal: Conceal; withConnections?: boolean } & Pick<Surface, 'refOf'>,
): Promise<Answer | undefined> {
  if (choice.node === undefined) {
    if (choice.param !== undefined) throw new AppError('INVALID_INPUT', 'param needs node too.');
    return undefined;
  }
  const node = requireNode(document, choice.node);
  const params = applicableParams(node);
  if (choice.param !== undefined)
    return { data: textFrom(await concealIn(paramText(params, choice.param), conceal), choice.offset) };
  const connections = describeConnections({
    ...document,
    connections: document.connections.filter(({ from, to }) => from === node.id || to === node.id),
  });
  return {
    data: {
      node: { ...summarise(node), ref: refOf?.(node.id) },
      params,
      settings: node.settings,
      original: node.imported && withoutNamedSecrets(node.imported.original),
    },
    ...fromOffset(
      { problems: problemsOf(document, node.id), ...(withConnections && { connections }) },
      choice.offset,
    ),
  };
}

export function describeConnections({ nodes, connections }: WorkflowDocument): Data[] {
  const labels = new Map(nodes.map((node) => [node.id, labelFor(node)]));
  return connections.map(({ from, to, output, input }) => ({
    from: labels.get(from),
    to: labels.get(to),
    output: output === MAIN_PORT ? undefined : output,
    input: input === MAIN_PORT ? undefined : input,
  }));
}

export function summarise({ id, name, type, disabled, pinned }: WorkflowNode): Data {
  return { id, name, type, disabled: disabled || undefined, pinned: pinned && countPinned(pinned) };
}

export function applicableParams(node: WorkflowNode): JsonObject {
  const fields = catalogue.definitionOf(node.type)?.fields;
  const params = paramsForAgents(fields ?? {}, paramsOf(catalogue, node));
  return fields
    ? Object.fromEntries(shownFields(fields, params).map(([name]) => [name, params[name] ?? null]))
    : params;
}

function paramText(params: JsonObject, path: string): string {
  const value = path.split('.').reduce<Json>((parent, key) => {
    const child = Object.entries(typeof parent === 'object' ? (parent ?? {}) : {}).find(
      ([name]) => name === key,
    );
    if (child) return child[1];
    throw new AppError(
      'NOT_FOUND',
      `No parameter ${quote(path)}. Parameters: ${Object.keys(params).join(', ') || 'none'}.`,
    );
  }, params);
  return typeof value === 'string' ? value : stringifyJson(value);
}
