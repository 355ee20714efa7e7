import { findDefinition } from '@/lib/nodes/catalogue';
import { MAIN_PORT } from '@/lib/nodes/define-node';
import type { Connection, WorkflowNode } from '@/lib/workflow/document';
import type { Card, Link } from './elements';

type Outline = Pick<WorkflowNode, 'id' | 'name' | 'type' | 'position' | 'disabled'>;

const NO_PORTS: readonly string[] = [];

/** The card of a node, from what may be shown to anyone: no parameter goes into it. */
export function plainCard({ id, name, type, position, disabled }: Outline): Card {
  const { inputs = NO_PORTS, outputs = NO_PORTS, title = type } = findDefinition(type) ?? {};
  return { id, name, type, position, disabled, inputs, outputs, subtitle: title };
}

/** Each connection with its label, such as "If (true) to Notify". */
export function plainLinks(nodes: readonly Outline[], connections: readonly Connection[]): Link[] {
  const names = new Map(nodes.map(({ id, name }) => [id, name]));
  return connections.map(({ from, output, to, input }) => ({
    from,
    output,
    to,
    input,
    label: `${portLabel(names.get(from), output)} to ${portLabel(names.get(to), input)}`,
  }));
}

export function portLabel(nodeName: string | undefined, port: string): string {
  return port === MAIN_PORT ? `${nodeName}` : `${nodeName} (${port})`;
}
