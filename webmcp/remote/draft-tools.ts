// The builder's tools, run on a stored workflow in place of the canvas.
import { z } from 'zod';
import { CreateWorkflow, SaveWorkflow } from '@/graphql/operations/workflows';
import { AppError } from '@/lib/base/errors';
import { sameJson } from '@/lib/base/json';
import { quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { descriptionSchema, nameSchema } from '@/lib/workflow/document';
import { starterDocument } from '@/lib/workflow/starter';
import { defineTool } from '../define-tool';
import { withFields } from '../result';
import { environment, version, wholeNumber, workflowId } from '../tools/arguments';
import { applyAll, editList as edits } from '../tools/canvas-edit';
import { preview, read } from '../tools/canvas-read';
import { nodeTypes } from '../tools/node-types';
import { openWorkflow, restorePointFor, surfaceOf } from './draft';

const onServer = { needs: 'api', returnsUserText: true } as const;

const listNodeTypes = defineTool({
  ...nodeTypes,
  effect: 'read',
  permission: 'workflow:read',
  needs: 'api',
  run: async (input, call) => nodeTypes.runOn(input, surfaceOf(null, starterDocument(catalogue)), call),
});

const createDraft = defineTool({
  ...onServer,
  name: 'fg_draft_create',
  title: 'Create a workflow',
  description:
    'Saves a new workflow as a draft, which runs nothing. It begins with a manual trigger named Start, which gives way to another trigger if unused. Pass edits to build it in the same call, as in fg_draft_edit: if one fails, nothing is created. Look up node types and their parameters with fg_canvas_node_types first.',
  gives: '`workflowId, revision, version`; with edits, `applied, problemCount, problems, nodes`',
  input: z.strictObject({
    name: nameSchema.describe("The workflow's name."),
    description: descriptionSchema.optional().describe('What it is for.'),
    edits: edits.optional(),
  }),
  effect: 'edit',
  onlyAdds: true,
  permission: 'workflow:edit',
  activity: ({ name }) => `Create ${quote(name)}`,
  async run({ name, description = '', edits }, call) {
    const start = { ...starterDocument(catalogue, name), description };
    const surface = surfaceOf(null, start);
    const answer = edits ? await applyAll(edits, surface, call) : {};
    const { document } = surface.read();
    const { id, revision, version } = (await call.mutate(CreateWorkflow, { document, restorePoint: start }))
      .createWorkflow;
    return withFields({ workflowId: id, revision, version }, answer);
  },
});

const readDraft = defineTool({
  ...onServer,
  name: 'fg_draft_read',
  title: 'Read a draft',
  description:
    "Gives the nodes, connections and problems of a workflow's newest saved version, and the revision that fg_draft_edit needs. With node, gives that node's parameters, changed settings and problems.",
  gives:
    '`revision, version, isDraft`, and `workflowId, name, problemCount, nodes, connections, problems`; with node, `node, params, settings?, problems`',
  input: z.strictObject({ workflowId, version, ...read.input.shape }),
  effect: 'read',
  permission: 'workflow:read',
  activity: () => 'Read a draft',
  async run({ workflowId, version, ...choice }, call) {
    const { id, revision, saved } = await openWorkflow(call, workflowId, version);
    const answer = await read.runOn(choice, surfaceOf(id, saved.document), call);
    return withFields({ revision, version: saved.number, isDraft: saved.isDraft }, answer);
  },
});

const editDraft = defineTool({
  ...onServer,
  name: 'fg_draft_edit',
  title: 'Edit a draft',
  description:
    'Applies edits in order, all or nothing, and saves the draft. An active version runs on unchanged. Edits may name nodes that earlier ones add. No edit deletes a node: turn it off with toggle_node, and it passes its input on. set_param also takes settings.retries, .retryDelaySeconds, .backoff, .timeoutSeconds and .onError (stop, continue or output). Only the person can set a connection or a secret, in Flowgrid. CONFLICT when it was saved since revision.',
  gives: '`workflowId, revision, version, applied, problemCount, problems, nodes`',
  input: z.strictObject({
    workflowId,
    revision: wholeNumber(1, 'The revision that you last saw, from an fg_draft_* result.'),
    edits,
  }),
  effect: 'edit',
  permission: 'workflow:edit',
  activity: () => 'Edit a draft',
  async run({ workflowId, revision: baseRevision, edits }, call) {
    const workflow = await openWorkflow(call, workflowId);
    const { id, name, saved } = workflow;
    if (workflow.revision !== baseRevision) {
      const message = `${quote(name)} has changed since revision ${baseRevision}, so no edit was applied. Read it again with fg_draft_read.`;
      throw new AppError('CONFLICT', message);
    }
    const surface = surfaceOf(id, saved.document);
    const answer = await applyAll(edits, surface, call);
    const { document } = surface.read();
    const restorePoint = restorePointFor(workflow);
    const { revision, version } = sameJson(document, saved.document)
      ? workflow
      : (await call.mutate(SaveWorkflow, { id, baseRevision, document, restorePoint })).saveWorkflow;
    return withFields({ workflowId: id, revision, version }, answer);
  },
});

const previewDraft = defineTool({
  ...onServer,
  name: 'fg_draft_preview',
  title: 'Preview a node of a draft',
  description:
    "Checks your work: gives a node's output items, or the error, for a workflow's newest saved version. It has no effects. Pinned nodes give their pins. Nodes that reach outside, such as http_request, are not run: their output from the last run stands in, or turn them off and pass sample data as input.",
  gives: preview.gives,
  input: z.strictObject({ workflowId, ...preview.input.shape, environment }),
  effect: 'read',
  permission: 'workflow:edit',
  activity: preview.activity,
  async run({ workflowId, environment, ...choice }, call) {
    const { id, saved } = await openWorkflow(call, workflowId);
    return preview.runOn(choice, surfaceOf(id, saved.document, environment), call);
  },
});

export const draftTools = [listNodeTypes, createDraft, readDraft, editDraft, previewDraft];
