import type { Ports } from '@/lib/nodes/define-node';
import type { Position, WorkflowDocument, WorkflowNode } from './document';
import { portsOf } from './nodes';

/** The size of a node's card, unless it has many ports. A position is its top left corner. */
export const NODE_SIZE = { width: 220, height: 64 } as const;

/** The height of a row that holds one port. */
export const PORT_PITCH = 26;

/** More outputs than fit beside a card's title are listed below it. */
export function listsOutputs({ outputs }: Ports): boolean {
  return outputs.length > 2;
}

/** A card grows to hold its ports. */
export function cardHeight(ports: Ports): number {
  const listed = listsOutputs(ports) ? ports.outputs.length * PORT_PITCH : 0;
  return Math.max(NODE_SIZE.height + listed, ports.inputs.length * PORT_PITCH);
}

const COLUMN = NODE_SIZE.width + 100;
const ROW = NODE_SIZE.height + 36;
const MARGIN = 20;

/** The first free spot at or below `wanted`. */
export function freeSpot({ nodes }: WorkflowDocument, wanted: Position): Position {
  const inColumn = nodes.filter(({ position }) => Math.abs(position.x - wanted.x) < NODE_SIZE.width + MARGIN);
  const spans = inColumn.map((node) => ({ top: node.position.y, height: cardHeight(portsOf(node)) }));
  let y = wanted.y;
  while (spans.some(({ top, height }) => y - top < height + MARGIN && top - y < NODE_SIZE.height + MARGIN)) {
    // Far from the origin, adding a row is lost to rounding and would never end.
    if (y + ROW === y) break;
    y += ROW;
  }
  return { x: wanted.x, y };
}

/** Right of `after`, a row lower for each later output; with no `after`, right of the newest node. */
export function spotForNewNode(document: WorkflowDocument, after?: WorkflowNode, outputIndex = 0): Position {
  const anchor = (after ?? document.nodes.at(-1))?.position;
  return freeSpot(
    document,
    anchor ? { x: anchor.x + COLUMN, y: anchor.y + outputIndex * ROW } : { x: 0, y: 0 },
  );
}
