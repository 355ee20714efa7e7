import { newId } from '@/lib/base/ids';
import { sameJson } from '@/lib/base/json';
import type { Catalogue } from '@/lib/node-kit/catalogue';
import { emptyDocument, type WorkflowDocument } from './document';
import { applyEdits } from './edits/apply-edits';
import type { Edit, EditOf } from './edits/edit';

/** What the builder holds for a new workflow: one manual trigger named Start. */
export function starterDocument(catalogue: Catalogue, name = 'Untitled workflow'): WorkflowDocument {
  return applyEdits(catalogue, emptyDocument(name), [{ op: 'add_node', id: newId(), type: 'manual_trigger' }])
    .document;
}

/** Lets a trigger that the edits add take the place of a `Start` that nothing has touched, and that they do not use. */
export function replacingStart(
  catalogue: Catalogue,
  { nodes, connections }: WorkflowDocument,
  edits: Edit[],
): { removal: Edit[]; edits: Edit[] } {
  const [fresh] = starterDocument(catalogue).nodes;
  const start = nodes.find((node) => sameJson({ ...node, id: fresh?.id, position: fresh?.position }, fresh));
  const trigger = edits.find((edit) => edit.op === 'add_node' && catalogue.isTrigger(edit)) as
    | EditOf<'add_node'>
    | undefined;
  if (!start || !trigger || connections.some(({ from }) => from === start.id)) return { removal: [], edits };
  // A trigger that takes its name is what the later edits mean by it.
  const names = trigger.name === start.name ? [start.id] : [start.id, start.name];
  const isUsed = edits.some((edit) =>
    Object.entries(edit).some(
      ([key, value]) => ['node', 'from', 'after'].includes(key) && names.includes(value),
    ),
  );
  if (isUsed) return { removal: [], edits };
  return {
    removal: [{ op: 'remove_node', node: start.id }],
    edits: edits.map((edit) => (edit === trigger ? { ...trigger, position: start.position } : edit)),
  };
}
