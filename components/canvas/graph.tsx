'use client';

import './canvas.css';
import { Background, type NodeChangeset, ReactFlow, type ReactFlowProps } from '@xyflow/react';
import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { type Connection, connectionKey, type Position } from '@/lib/workflow/document';
import { type Card, type CardNode, type Link, type LinkEdge, toFlowEdge, toFlowNode } from './elements';
import { type GraphActions, GraphActionsContext } from './graph-actions';
import { LevelOfDetail } from './level-of-detail';
import { LinkLine } from './link-edge';
import { NodeCard } from './node-card';
import { useStableElements } from './use-stable-elements';
import { FIT_VIEW, MIN_ZOOM } from './viewport';
import { ZoomControls } from './zoom-controls';

/** A handler that is left out turns its gesture off. */
export interface GraphHandlers extends GraphActions {
  /** Ids are node ids and connection keys. */
  onSelect?(changes: { id: string; selected: boolean }[]): void;
  onNodeClick?(nodeId: string): void;
  /** Called once, when a drag ends. */
  onMove?(positions: ReadonlyMap<string, Position>): void;
  onConnect?(connection: Connection): void;
}

interface GraphProps {
  cards: readonly Card[];
  links: readonly Link[];
  /** Keep its identity stable. */
  handlers?: GraphHandlers;
  children?: ReactNode;
}

type FlowProps = ReactFlowProps<CardNode, LinkEdge>;

const NO_HANDLERS: GraphHandlers = {};
const NO_DRAG: ReadonlyMap<string, Position> = new Map();
const idOf = ({ id }: Card): string => id;

const FIXED_PROPS = {
  nodeTypes: { card: NodeCard },
  edgeTypes: { link: LinkLine },
  fitView: true,
  fitViewOptions: FIT_VIEW,
  minZoom: MIN_ZOOM,
  maxZoom: 1.75,
  panOnScroll: true,
  zoomOnDoubleClick: false,
  connectionRadius: 40,
  // Selecting opens the details, which would resize the canvas under the pointer.
  selectNodesOnDrag: false,
  // Raising a selected node would raise its edges too, over the names of other nodes' outputs.
  zIndexMode: 'manual',
  // Cards hold real buttons, and keys go through the shortcut table, where the gate for agents sees them.
  nodesFocusable: false,
  deleteKeyCode: null,
  connectOnClick: false,
  isValidConnection: ({ source, target }) => source !== target,
} satisfies FlowProps;

/** Draws a workflow. It holds no state but the viewport and a drag in progress. */
export function Graph({ cards, links, handlers = NO_HANDLERS, children }: GraphProps): ReactNode {
  const { onSelect, onMove } = handlers;
  const settled = useStableElements(cards, idOf, toFlowNode);
  const edges = useStableElements(links, connectionKey, toFlowEdge);
  const [dragged, setDragged] = useState(NO_DRAG);
  const nodes = useMemo(
    () =>
      settled.map((node) => {
        const position = dragged.get(node.id);
        return position ? { ...node, position, dragging: true } : node;
      }),
    [settled, dragged],
  );

  const onNodesChange = useCallback(
    (changes: NodeChangeset<CardNode>) => {
      const [selections, moves] = [changes.getByType('select'), changes.getByType('position')];
      if (selections.length > 0) onSelect?.(selections);
      if (moves.length === 0) return;
      const positions = new Map(moves.flatMap(({ id, position }) => (position ? [[id, position]] : [])));
      const isDragging = moves.some(({ dragging }) => dragging);
      setDragged(isDragging ? positions : NO_DRAG);
      if (!isDragging) onMove?.(positions);
    },
    [onSelect, onMove],
  );

  const listeners = useMemo(
    (): FlowProps => ({
      onEdgesChange: (changes) => handlers.onSelect?.(changes.getByType('select')),
      onNodeClick: (_, { id }) => handlers.onNodeClick?.(id),
      onConnect: ({ source, sourceHandle, target, targetHandle }) =>
        handlers.onConnect?.({
          from: source,
          output: sourceHandle ?? '',
          to: target,
          input: targetHandle ?? '',
        }),
      nodesDraggable: handlers.onMove !== undefined,
      nodesConnectable: handlers.onConnect !== undefined,
      elementsSelectable: handlers.onSelect !== undefined,
      edgesFocusable: handlers.onSelect !== undefined,
    }),
    [handlers],
  );

  return (
    <GraphActionsContext value={handlers}>
      <ReactFlow
        aria-label="Canvas"
        {...FIXED_PROPS}
        {...listeners}
        nodes={nodes}
        edges={edges}
        onNodesChange={onNodesChange}
      >
        {FURNITURE}
        {children}
      </ReactFlow>
    </GraphActionsContext>
  );
}

const FURNITURE = (
  <>
    <Background gap={20} size={1.75} />
    <ZoomControls />
    <LevelOfDetail />
  </>
);
