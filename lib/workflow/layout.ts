import type { Position, WorkflowDocument, WorkflowNode } from './document';

/** The size of a node's card. A position is its top left corner. */
export const NODE_SIZE = { width: 220, height: 64 } as const;

const COLUMN = NODE_SIZE.width + 100;
const ROW = NODE_SIZE.height + 36;
const MARGIN = 20;

/** The first free spot at or below `wanted`. */
export function freeSpot({ nodes }: WorkflowDocument, wanted: Position): Position {
  const inColumn = nodes.filter(({ position }) => Math.abs(position.x - wanted.x) < NODE_SIZE.width + MARGIN);
  let y = wanted.y;
  while (inColumn.some(({ position }) => Math.abs(position.y - y) < NODE_SIZE.height + MARGIN)) {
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
