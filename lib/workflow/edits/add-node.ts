import { AppError } from '@/lib/errors';
import type { JsonObject } from '@/lib/json';
import { type NodeDefinition, requireOperation } from '@/lib/nodes/define-node';
import { draftSchema, withDefaults } from '@/lib/nodes/params';
import { parseInput } from '@/lib/parse';
import { quote } from '@/lib/text';
import { MAX_NODES, type WorkflowDocument, type WorkflowNode } from '../document';
import { spotForNewNode } from '../layout';
import { portsOf, requireDefinition, requireNode } from '../nodes';
import { connect } from './connect';
import type { EditOf } from './edit';
import { requireFreeName } from './rename-node';

export function addNode(document: WorkflowDocument, edit: EditOf<'add_node'>): WorkflowDocument {
  const definition = requireDefinition(edit.type);
  if (document.nodes.length >= MAX_NODES) {
    throw new AppError('INVALID_INPUT', `A workflow has at most ${MAX_NODES} nodes. Split it in two.`);
  }
  if (document.nodes.some(({ id }) => id === edit.id)) {
    throw new AppError('CONFLICT', `A node already has the id ${quote(edit.id)}.`);
  }
  if (edit.output !== undefined && edit.after === undefined) {
    throw new AppError('INVALID_INPUT', 'output names a port of the node given as after. Give after too.');
  }
  const after = edit.after === undefined ? undefined : requireNode(document, edit.after);
  const outputIndex = after && edit.output ? Math.max(0, portsOf(after).outputs.indexOf(edit.output)) : 0;
  const node: WorkflowNode = {
    id: edit.id,
    name: edit.name === undefined ? unusedName(document, definition) : requireFreeName(document, edit.name),
    type: definition.type,
    typeVersion: definition.version,
    position: edit.position ?? spotForNewNode(document, after, outputIndex),
    params: initialParams(definition, edit),
  };
  const grown = { ...document, nodes: [...document.nodes, node] };
  return after ? connect(grown, { from: after.id, to: node.id, output: edit.output }) : grown;
}

function initialParams(
  definition: NodeDefinition,
  { operation, params = {} }: EditOf<'add_node'>,
): JsonObject {
  if (operation !== undefined) requireOperation(definition, operation);
  const given = operation === undefined ? params : { ...params, operation };
  parseInput(draftSchema(definition.fields), given);
  return withDefaults(definition.fields, given);
}

function unusedName({ nodes }: WorkflowDocument, definition: NodeDefinition): string {
  const taken = new Set(nodes.map((node) => node.name));
  const base = definition.defaultName ?? definition.title;
  let name = base;
  for (let number = 2; taken.has(name); number++) name = `${base} ${number}`;
  return name;
}
