import type { Channel, WorkflowStatus } from '@/lib/base/terms/statuses';
import type { WorkflowDocument } from '@/lib/workflow/document';
import type { Edit } from '@/lib/workflow/edits/edit';
import type { Builder } from './builder';
import type { Editing } from './editing';
import { autosaves, isDirty } from './state';
import { NOTHING, type ViewStore } from './view';

const HIGHLIGHT_MS = 1_600;

/** The builder as the canvas tools see it. */
export function canvasOf(builder: Builder, view: ViewStore): Canvas {
  const { store } = builder;
  let fade: ReturnType<typeof setTimeout> | undefined;
  return {
    read() {
      const state = store.getState();
      return {
        workflowId: state.stored?.id ?? null,
        status: state.stored?.status ?? 'DRAFT',
        document: state.document,
        environment: view.getState().environment,
        unsavedChanges: isDirty(state),
        autosaves: autosaves(state),
      };
    },

    edit(edits, channel) {
      const step = builder.edit(edits, channel);
      if (!step) return null;
      const canUndo = (): boolean => store.getState().history.undo.at(-1) === step;
      return {
        canUndo,
        undo() {
          if (canUndo()) builder.travel('undo', 'PERSON');
        },
      };
    },

    reveal(nodeIds) {
      view.setState({ reveal: { nodeIds, inContext: true }, highlighted: new Set(nodeIds) });
      clearTimeout(fade);
      fade = setTimeout(() => view.setState({ highlighted: NOTHING }), HIGHLIGHT_MS);
    },

    finishAutosave: builder.autosave,
    guarded: builder.guarded,
    onChange: builder.onChange,
    subscribe: (listener) => store.subscribe(listener),
  };
}

export interface CanvasState {
  /** Null until the first save. */
  workflowId: string | null;
  status: WorkflowStatus;
  document: WorkflowDocument;
  /** The one that is chosen in the builder. */
  environment: string;
  unsavedChanges: boolean;
  /** True only with both a stored draft and the "Auto-save drafts" switch. */
  autosaves: boolean;
}

/** One undo step that an agent made. */
export interface CanvasStep {
  /** True while it is the newest step of the undo stack. */
  canUndo(): boolean;
  undo(): void;
}

/** What an open, editable builder offers to tools. */
export interface Canvas {
  read(): CanvasState;
  /** Applies the edits as one undo step, or none of them and throws. Null when nothing changed. */
  edit(edits: readonly Edit[], channel: Channel): CanvasStep | null;
  /** Highlights these nodes for a moment and brings them into view, without moving the focus. */
  reveal(nodeIds: readonly string[]): void;
  /** Sends a pending auto-save now, and resolves once none is in flight. It never rejects. */
  finishAutosave(): Promise<void>;
  /** Calls back whenever the document, the undo stack or the save state changes. */
  subscribe(listener: () => void): () => void;
  onChange: Editing['onChange'];
  guarded: Editing['guarded'];
}
