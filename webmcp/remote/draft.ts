import { OpenWorkflow } from '@/graphql/operations/builder';
import type { ResultOf } from '@/graphql/tada';
import { DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import { catalogue } from '@/lib/catalogue/catalogue';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { applyEdits } from '@/lib/workflow/edits/apply-edits';
import type { Call } from '../define-tool';
import type { Surface } from '../tools/canvas-tool';

type StoredWorkflow = ResultOf<typeof OpenWorkflow>['workflow'];

export async function openWorkflow({ query }: Call, id: string, version?: number): Promise<StoredWorkflow> {
  return (await query(OpenWorkflow, { id, version })).workflow;
}

/** A document in memory, on which the builder's tools work as they do on the canvas. */
export function surfaceOf(
  workflowId: string | null,
  start: WorkflowDocument,
  environment: string = DEFAULT_ENVIRONMENT,
): Surface {
  let document = start;
  return {
    read: () => ({ workflowId, document, environment }),
    edit(edits) {
      document = applyEdits(catalogue, document, edits).document;
      return null;
    },
    reveal() {},
  };
}

/** As in the builder: the document before agents began, which stays until a person saves. */
export function restorePointFor({ saved }: StoredWorkflow): WorkflowDocument {
  const agentsWereLast = saved.isDraft && saved.channel !== 'PERSON';
  return (agentsWereLast && saved.restorePoint) || saved.document;
}
