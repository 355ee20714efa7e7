// How an agent's edits reach the canvas or a draft, and what it is told of them.

import { AppError } from '@/lib/base/errors';
import type { Data } from '@/lib/base/terms/tools';
import { listSome, quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { describeSettings } from '@/lib/node-kit/settings';
import { diffDocuments, isEmptyDiff } from '@/lib/workflow/diff';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { applyEdits, EditError } from '@/lib/workflow/edits/apply-edits';
import type { Edit } from '@/lib/workflow/edits/edit';
import { requireNode } from '@/lib/workflow/nodes';
import { replacingStart } from '@/lib/workflow/starter';
import type { Call } from '../define-tool';
import { proposeEdits } from '../proposals/canvas';
import { refuseSecretEdits } from './canvas-secrets';
import type { Surface } from './canvas-tool';
import { fieldWarnings, type Warnings } from './field-warnings';
import { keepingSecrets, mayTouchSecrets } from './kept-secrets';

interface Applied {
  document: WorkflowDocument;
  data: Data;
  warnings: Warnings;
}

/** Applies the edits as one undo step, and shows the person where. */
export async function applyAsAgent(given: Edit[], canvas: Surface, call: Call): Promise<Applied> {
  await catalogue.load(given.flatMap((edit) => (edit.op === 'add_node' ? edit : [])));
  const { document: before, workflowId } = canvas.read();
  const { removal, edits: wanted } =
    workflowId === null ? replacingStart(catalogue, before, given) : { removal: [], edits: given };
  const start = applyEdits(catalogue, before, removal).document;
  refuseSecretEdits(start, wanted);
  const edits = mayTouchSecrets(start, wanted) ? await keepingSecrets(start, wanted, call.conceal) : wanted;
  const { after, idle } = tryOut(start, edits);
  if (canvas.asksToDisconnect && edits.some(({ op }) => op === 'disconnect'))
    await call.confirm(() => proposeEdits('disconnect nodes on the canvas', before, after));
  call.signal.throwIfAborted();
  if (canvas.read().document !== before)
    throw new AppError('CONFLICT', 'The canvas changed meanwhile, so nothing was edited. Try again.', {
      retryable: true,
    });

  const step = canvas.edit([...removal, ...edits], call.intent.channel);
  if (step) call.report({ undoable: step });
  const { document } = canvas.read();
  const { nodes, connections } = diffDocuments(before, document);
  const touched = new Set([
    ...nodes.added.map(({ value }) => value.id),
    ...nodes.updated.map(({ after }) => after.id),
    ...connections.added.map(({ value }) => value.to),
  ]);
  canvas.reveal([...touched]);
  const notes = [
    removal.length > 0 && "The new trigger took the place of 'Start'.",
    idle.length === edits.length
      ? 'Nothing changed: it was so already.'
      : idle.length > 0 && `These changed nothing: ${listSome(idle)}.`,
    ...nodes.updated.map(
      ({ before, after }) =>
        describeSettings(before) !== describeSettings(after) &&
        `${quote(after.name)} now has: ${describeSettings(after)}.`,
    ),
  ].filter(Boolean);
  // An edit may change the input of the next nodes too.
  const next = document.connections.flatMap(({ from, to }) => (touched.has(from) ? to : []));
  const warnings = await fieldWarnings(canvas, call, new Set([...touched, ...next]));
  return {
    document,
    data: { note: notes.join(' ') || undefined },
    warnings,
  };
}

/** Names the edits that change nothing. A `disconnect` that meets no connection is a mistake, and so is refused. */
function tryOut(
  start: WorkflowDocument,
  edits: readonly Edit[],
): { after: WorkflowDocument; idle: string[] } {
  const idle: string[] = [];
  const after = edits.reduce((before, edit, index) => {
    const { document, diff } = applyEdits(catalogue, before, [edit]);
    if (!isEmptyDiff(diff)) return document;
    if (edit.op === 'disconnect') throw new EditError(noSuchConnection(before, edit), index);
    idle.push(`edits[${index}]`);
    return document;
  }, start);
  return { after, idle };
}

function noSuchConnection(document: WorkflowDocument, ends: { from: string; to: string }): AppError {
  const [from, to] = [requireNode(document, ends.from), requireNode(document, ends.to)];
  const between = document.connections
    .filter((each) => each.from === from.id && each.to === to.id)
    .map(({ output, input }) => `output ${quote(output)} to input ${quote(input)}`);
  const pair = `${quote(from.name)} to ${quote(to.name)}`;
  return new AppError(
    'NOT_FOUND',
    between.length === 0
      ? `No connection leads from ${pair}.`
      : `Name the ports of a connection from ${pair}: ${listSome(between)}.`,
  );
}
