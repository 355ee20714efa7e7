import { Panel, useReactFlow, useReactFlowStoreApi } from '@xyflow/react';
import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import type { Link } from '@/components/canvas/elements';
import { Graph, type GraphHandlers } from '@/components/canvas/graph';
import { GLIDE, viewportShowing } from '@/components/canvas/viewport';
import { Button, IconButton } from '@/components/ui/button';
import { toast } from '@/components/ui/toast';
import { captureIntent } from '@/lib/browser/intent';
import { AppError } from '@/lib/errors';
import { connectionKey } from '@/lib/workflow/document';
import type { Edit } from '@/lib/workflow/edits/edit';
import { type OpenBuilder, useBuilder, useView } from './builder-context';
import { deleteCommand } from './commands';
import { useGraphModel } from './use-graph-model';

export function BuilderCanvas(): ReactNode {
  const open = useBuilder();
  const handlers = useMemo(() => ({ ...viewing(open), ...(!open.readOnly && editing(open)) }), [open]);
  return (
    <div className="absolute inset-0">
      <Graph {...useGraphModel()} handlers={handlers}>
        {!open.readOnly && <AddNodeButton />}
        <Camera />
      </Graph>
    </div>
  );
}

function viewing({ view }: OpenBuilder): GraphHandlers {
  return {
    onSelect(changes) {
      const selection = new Set(view.getState().selection);
      for (const { id, selected } of changes) selection[selected ? 'add' : 'delete'](id);
      view.setState({ selection });
    },
    onNodeClick: (nodeId) => view.setState({ panel: null, reveal: { nodeIds: [nodeId] } }),
    onNodeFocus: (nodeId) => view.setState({ reveal: { nodeIds: [nodeId] } }),
  };
}

function editing({ builder, view }: OpenBuilder): GraphHandlers {
  function apply(edits: Edit[]): void {
    try {
      builder.edit(edits, captureIntent().channel);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      toast.error(error.message);
    }
  }
  return {
    onMove: (positions) =>
      apply([...positions].map(([node, position]) => ({ op: 'move_node', node, position }))),
    onConnect: (connection) => apply([{ op: 'connect', ...connection }]),
    onAddAfter: (nodeId, output) =>
      view.setState({
        panel: { kind: 'catalogue', after: { nodeId, output } },
        reveal: { nodeIds: [nodeId] },
      }),
    renderLinkTools: (link) => <RemoveLinkButton link={link} />,
  };
}

function AddNodeButton(): ReactNode {
  const { view } = useBuilder();
  return (
    <Panel position="top-left">
      <Button agent="safe" onAction={() => view.setState({ panel: { kind: 'catalogue' } })}>
        <Plus /> Add node
      </Button>
    </Panel>
  );
}

function RemoveLinkButton({ link }: { link: Link }): ReactNode {
  const command = deleteCommand(useBuilder(), 'remove a connection', () => [connectionKey(link)]);
  return (
    <IconButton
      label={`Remove connection from ${link.label}`}
      tooltip="Remove connection"
      variant="secondary"
      size="sm"
      {...command}
    >
      <Trash2 />
    </IconButton>
  );
}

/** Brings nodes into view on request. */
function Camera(): null {
  const { store } = useBuilder().builder;
  const reveal = useView((state) => state.reveal);
  const { getViewport, setViewport } = useReactFlow();
  const { optionsStore } = useReactFlowStoreApi();

  useEffect(() => {
    // Measured here, since React Flow has yet to notice a panel that opened with this request.
    const size = optionsStore.getState().domNode?.getBoundingClientRect();
    if (!reveal || !size) return;
    const { nodes } = store.getState().document;
    const wanted = new Set(reveal.nodeIds);
    const viewport = viewportShowing(
      nodes.filter(({ id }) => wanted.has(id)).map(({ position }) => position),
      reveal.inContext ? nodes.map(({ position }) => position) : [],
      getViewport(),
      size,
    );
    if (viewport) void setViewport(viewport, GLIDE);
  }, [reveal, store, optionsStore, getViewport, setViewport]);

  return null;
}
