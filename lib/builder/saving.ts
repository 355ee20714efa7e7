import type { Intent } from '@/lib/browser/intent';
import { AppError } from '@/lib/errors';
import { sameJson } from '@/lib/json';
import type { Channel } from '@/lib/statuses';
import type { WorkflowDocument } from '@/lib/workflow/document';
import type { Editing } from './editing';
import { EMPTY_HISTORY } from './history';
import { autosaves, type BuilderStore, isDirty, restorePointOf, type StoredWorkflow } from './state';

export interface Draft {
  document: WorkflowDocument;
  /** Given only when the server does not have it yet. */
  restorePoint?: WorkflowDocument;
}

export interface Backend {
  /** With no `base`, it creates the workflow. A stale `base.revision` is a CONFLICT. */
  save(draft: Draft, base: StoredWorkflow | null, intent: Intent): Promise<StoredWorkflow>;
  autosave(draft: Draft, base: StoredWorkflow, channel: Channel): Promise<StoredWorkflow>;
  load(workflowId: string): Promise<StoredWorkflow>;
}

export interface Saving {
  /** Resolves to what the server holds afterwards. With nothing to save, it sends nothing. */
  save(intent: Intent): Promise<StoredWorkflow>;
  /** Sends an auto-save if one is due, after any save in flight. A failure shows in the state alone. */
  autosave(): Promise<void>;
  /** Takes in news from the server, without ever dropping an edit. */
  follow(latest: StoredWorkflow): void;
  /** Ends a conflict in favour of this tab. */
  overwrite(intent: Intent): Promise<StoredWorkflow>;
  /** Ends a conflict in favour of the server. Undo brings this tab's edits back. */
  loadNewer(): void;
}

export function conflictError(): AppError {
  return new AppError(
    'CONFLICT',
    'This workflow was saved somewhere else meanwhile. Load the newer version or overwrite it first.',
  );
}

export function createSaving(store: BuilderStore, backend: Backend, editing: Editing): Saving {
  let queue: Promise<unknown> = Promise.resolve();
  /** News that came during a save, and may be that very save. */
  let heldBack: StoredWorkflow | null = null;
  /** Saves that failed on the way back may have been stored all the same. */
  let unanswered: WorkflowDocument[] = [];

  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = queue.then(work);
    queue = result.catch(() => {});
    return result;
  }

  async function send(
    base: StoredWorkflow | null,
    write: (draft: Draft) => Promise<StoredWorkflow>,
  ): Promise<StoredWorkflow> {
    const { document, restorePoint, unsavedAgent } = store.getState();
    const isNews = restorePoint !== null && !sameJson(restorePoint, base?.restorePoint);
    store.setState({ isSaving: true, unsavedAgent: null });
    try {
      const stored = await write({ document, ...(isNews && { restorePoint }) });
      unanswered = [];
      store.setState({ stored, baseline: document, conflict: null, saveError: null });
      return stored;
    } catch (error) {
      const saveError = error instanceof AppError ? error : new AppError('FAILED', 'The save failed.');
      if (saveError.code === 'FAILED' && !unanswered.includes(document)) unanswered.push(document);
      if (saveError.code === 'CONFLICT' && base) heldBack = await backend.load(base.id).catch(() => heldBack);
      store.setState((state) => ({
        saveError: saveError.code === 'CANCELLED' ? state.saveError : saveError,
        unsavedAgent: state.unsavedAgent ?? unsavedAgent,
      }));
      throw saveError;
    } finally {
      if (heldBack) takeIn(heldBack);
      heldBack = null;
      store.setState({ isSaving: false });
    }
  }

  function takeIn(latest: StoredWorkflow): void {
    const state = store.getState();
    const known = state.conflict ?? state.stored;
    if (latest.id !== known?.id || latest.revision < known.revision) return;
    const ours = [state.baseline, state.document, ...unanswered].find((document) =>
      sameJson(document, latest.document),
    );
    if (ours || latest.revision === state.stored?.revision) {
      const wasFrozen = state.stored?.isDraft && !latest.isDraft;
      const baseline = ours ?? state.baseline;
      store.setState({
        stored: latest,
        baseline,
        conflict: null,
        ...(state.saveError?.code === 'CONFLICT' && { saveError: null }),
        ...(wasFrozen && baseline === state.document && restorePointOf(latest)),
      });
    } else if (isDirty(state) || state.conflict) {
      store.setState({ conflict: latest, saveError: null });
    } else {
      // The steps were made on another document, so they cannot be undone on this one.
      store.setState({ document: latest.document, history: EMPTY_HISTORY, ...adopting(latest) });
    }
  }

  return {
    save: (intent) =>
      inTurn(async () => {
        const state = store.getState();
        if (state.conflict) throw conflictError();
        if (state.stored && !isDirty(state)) return state.stored;
        return send(state.stored, (draft) => backend.save(draft, state.stored, intent));
      }),

    autosave: () =>
      inTurn(async () => {
        const state = store.getState();
        const { stored, unsavedAgent } = state;
        if (!stored || !autosaves(state) || !isDirty(state)) return;
        await send(stored, (draft) => backend.autosave(draft, stored, unsavedAgent ?? 'PERSON')).catch(
          () => {},
        );
      }),

    follow(latest) {
      if (store.getState().isSaving) heldBack = latest;
      else takeIn(latest);
    },

    overwrite: (intent) =>
      inTurn(() => {
        const { conflict, stored } = store.getState();
        const base = conflict ?? stored;
        return send(base, (draft) => backend.save(draft, base, intent));
      }),

    loadNewer() {
      const { conflict } = store.getState();
      if (!conflict) return;
      editing.edit([{ op: 'replace_document', document: conflict.document }], 'PERSON');
      store.setState(adopting(conflict));
    },
  };
}

function adopting(stored: StoredWorkflow) {
  return {
    stored,
    baseline: stored.document,
    conflict: null,
    saveError: null,
    unsavedAgent: null,
    ...restorePointOf(stored),
  };
}
