import { BaseEdge, EdgeLabelRenderer, type EdgeProps, getBezierPath, getSmoothStepPath } from '@xyflow/react';
import { type ReactNode, use } from 'react';
import { MAIN_PORT } from '@/lib/nodes/define-node';
import { plural } from '@/lib/text';
import { NODE_SIZE } from '@/lib/workflow/layout';
import type { LinkEdge } from './elements';
import { GraphActionsContext } from './graph-actions';

export function LinkLine(props: EdgeProps<LinkEdge>): ReactNode {
  const { renderLinkTools } = use(GraphActionsContext);
  const { data: link, sourceX, sourceY, targetX, targetY } = props;
  // A curve that runs backwards would hide behind the cards that it joins.
  const [path, x, y] =
    targetX < sourceX
      ? getSmoothStepPath({
          ...props,
          borderRadius: 12,
          centerY:
            Math.abs(targetY - sourceY) < NODE_SIZE.height * 1.5
              ? Math.max(sourceY, targetY) + NODE_SIZE.height
              : undefined,
        })
      : getBezierPath(props);
  // The name of the output takes up the start of its line.
  const count =
    link?.output === MAIN_PORT
      ? { x, y, anchor: 'middle' as const }
      : { x: targetX - 3, y: targetY, anchor: 'end' as const };
  return (
    <>
      <BaseEdge path={path} style={link?.itemCount ? { stroke: 'var(--color-success)' } : undefined} />
      {link?.itemCount ? (
        <text
          x={count.x}
          y={count.y - 9}
          textAnchor={count.anchor}
          className="fill-muted stroke-4 stroke-canvas text-[11px] [paint-order:stroke]"
        >
          {plural(link.itemCount, 'item')}
        </text>
      ) : null}
      {link?.selected && renderLinkTools && (
        <EdgeLabelRenderer>
          <div
            className="nodrag nopan pointer-events-auto absolute z-1001"
            style={{ transform: `translate(-50%, 8px) translate(${x}px, ${y}px)` }}
          >
            {renderLinkTools(link)}
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
