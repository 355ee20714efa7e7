import { type ReactNode, useRef } from 'react';
import { useAction } from '@/components/ui/use-action';
import { NOTHING, partsOf } from '@/lib/builder/view';
import type { Position } from '@/lib/workflow/document';
import { useShortcut } from '@/webmcp/gate/shortcuts';
import { useBuilder } from './builder-context';
import { deleteCommand } from './commands';

const STEP = 20;
const ARROWS: [key: string, by: Position][] = [
  ['ArrowLeft', { x: -STEP, y: 0 }],
  ['ArrowRight', { x: STEP, y: 0 }],
  ['ArrowUp', { x: 0, y: -STEP }],
  ['ArrowDown', { x: 0, y: STEP }],
];

function isOnCanvas(target: Element): boolean {
  return target === document.body || target.closest('.react-flow') !== null;
}

/** The id of the node, or the key of the connection, that has the focus. */
function partAt(target: Element): string | undefined {
  return (
    target.getAttribute('data-card') ??
    target.closest('.react-flow__edge')?.getAttribute('data-id') ??
    undefined
  );
}

export function CanvasShortcuts(): ReactNode {
  const { view, readOnly } = useBuilder();

  useShortcut({
    keys: ['Enter'],
    agent: 'safe',
    when: (target) => target.matches('[data-card][aria-pressed="true"]') && view.getState().panel === null,
    run: () => document.querySelector<HTMLElement>('[data-builder] aside')?.focus(),
  });

  useShortcut({
    keys: ['Escape'],
    agent: 'safe',
    when: (target) => isOnCanvas(target) || target.closest('[data-builder] aside') !== null,
    run() {
      const { panel, selection } = view.getState();
      const [nodeId = ''] = selection;
      document.querySelector<HTMLElement>(`[data-card="${CSS.escape(nodeId)}"]`)?.focus();
      view.setState(panel ? { panel: null } : { selection: NOTHING });
    },
  });

  return (
    !readOnly && (
      <>
        <DeleteShortcut />
        {ARROWS.map(([key, by]) => (
          <MoveShortcut key={key} arrow={key} by={by} />
        ))}
      </>
    )
  );
}

/** Deletes the selection; or the node or connection that has the focus, if that is not part of it. */
function DeleteShortcut(): null {
  const open = useBuilder();
  const focused = useRef<string>(undefined);

  function keys(): ReadonlySet<string> {
    const { selection } = open.view.getState();
    return focused.current === undefined || selection.has(focused.current)
      ? selection
      : new Set([focused.current]);
  }

  const { agent, onAction } = deleteCommand(open, 'delete from the canvas', keys);
  useShortcut({
    keys: ['Delete', 'Backspace'],
    agent,
    when(target) {
      if (!isOnCanvas(target)) return false;
      focused.current = partAt(target);
      const { nodes, connections } = partsOf(open.builder.store.getState().document, keys());
      return nodes.length + connections.length > 0;
    },
    run: useAction(onAction).run,
  });
  return null;
}

function MoveShortcut({ arrow, by }: { arrow: string; by: Position }): null {
  const { builder, view } = useBuilder();
  useShortcut({
    keys: [arrow],
    agent: 'safe',
    when: (target) => target.matches('[data-card][aria-pressed="true"]'),
    run({ channel }) {
      const { nodes } = partsOf(builder.store.getState().document, view.getState().selection);
      const nodeIds = nodes.map(({ id }) => id);
      // As with typing, a run of key presses is one undo step.
      builder.type(
        `move ${nodeIds}`,
        nodes.map(({ id, position: { x, y } }) => ({
          op: 'move_node',
          node: id,
          position: { x: x + by.x, y: y + by.y },
        })),
        channel,
      );
      view.setState({ reveal: { nodeIds } });
    },
  });
  return null;
}
